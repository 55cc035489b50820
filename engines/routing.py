"""Which engines a request goes to. Only manifests are looked at, so nothing is loaded."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from engines.catalogue import Entry
from engines.manifest import Pair
from terminology.grammar import primary

PIVOT = "it"


class NoEngineError(LookupError):
    """`field` is the part of the request that no engine can serve."""

    def __init__(self, field: str, cause: str) -> None:
        super().__init__(cause)
        self.field = field


class Leg(NamedTuple):
    entry: Entry
    pair: Pair  # as the engine names it


Way = tuple[Leg, ...]  # one leg, or two through the pivot language


@dataclass(frozen=True)
class Router:
    entries: Sequence[Entry]  # the newest first

    def ways(
        self,
        source: str,
        target: str,
        *,
        systems: Sequence[str] = (),
        domains: Sequence[str] = (),
        name: str | None = None,
    ) -> list[Way]:
        """The way to take, then those to escalate to. Both lineages begin with the narrowest."""
        if name is not None:
            # Whoever names an engine gets it, whatever it was set aside for.
            entry = self.named(name)
            use = entry.manifest
            return Router([entry]).ways(
                source, target, systems=use.legal_systems, domains=use.domains
            )
        legs = self._legs(source, target, systems, domains)
        escalations: list[Way] = [(leg,) for leg in legs if leg.entry.manifest.escalation]
        if legs and not legs[0].entry.manifest.escalation:
            return [(_unambiguous(legs[0], target),), *escalations]
        first = self._legs(source, PIVOT, systems, domains)[:1]
        second = self._legs(PIVOT, target, systems, domains)[:1]
        if first and second and primary(source) != primary(target) and not escalations:
            return [(first[0], _unambiguous(second[0], target))]
        if not escalations:
            raise self._refusal(source, target)
        return escalations

    def named(self, name: str) -> Entry:
        for entry in self.entries:
            if entry.is_called(name):
                return entry
        names = ", ".join(sorted(entry.name for entry in self.entries))
        raise NoEngineError("engine", f"There is no engine {name!r}. Installed: {names}.")

    def pairs(self) -> list[Pair]:
        direct = {pair for entry in self.entries for pair in entry.manifest.pairs}
        sources = [source for source, target in direct if target == PIVOT]
        targets = [target for source, target in direct if source == PIVOT]
        return sorted(
            direct
            | {
                (one, other)
                for one in sources
                for other in targets
                if primary(one) != primary(other)
            }
        )

    def _legs(
        self, source: str, target: str, systems: Sequence[str], domains: Sequence[str]
    ) -> list[Leg]:
        """The most specific first: by pair, then domain, then legal system, then the newest."""
        ranked = []
        for entry in self.entries:
            use = entry.manifest
            domain, system = _nearest(use.domains, domains), _nearest(use.legal_systems, systems)
            for pair in use.pairs:
                sides = (_kinship(source, pair[0]), _kinship(target, pair[1]))
                ranks = [rank for rank in (*sides[::-1], domain, system) if rank is not None]
                if len(ranks) == 4:
                    ranked.append(((use.escalation, *ranks), Leg(entry, pair)))
        legs: dict[str, Leg] = {}
        for _, leg in sorted(ranked, key=lambda one: one[0]):
            legs.setdefault(leg.entry.name, leg)
        return list(legs.values())

    def _refusal(self, source: str, target: str) -> NoEngineError:
        for entry in self.entries:
            use = entry.manifest
            if Router([entry])._legs(source, target, use.legal_systems, use.domains):
                kept_for = " and ".join(
                    filter(None, map(", ".join, (use.legal_systems, use.domains)))
                )
                cause = f"{source}→{target} has only {entry.name!r}, which is for {kept_for}."
                return NoEngineError("domain" if use.domains else "legal_system", cause)
        pairs = self.pairs()
        field = "source" if any(primary(target) == primary(one[1]) for one in pairs) else "target"
        supported = ", ".join(map("→".join, pairs))
        return NoEngineError(field, f"{source}→{target} is not supported. Supported: {supported}.")


def closest(pairs: Iterable[Pair], source: str, target: str) -> Pair:
    """Of an engine's own: one that is escalated to may name the languages more or less exactly."""

    def distance(pair: Pair) -> tuple[int, ...]:
        sides = (_kinship(target, pair[1]), _kinship(source, pair[0]))
        return None in sides, *(side or 0 for side in sides)

    return min(pairs, key=distance)


def _unambiguous(leg: Leg, target: str) -> Leg:
    """An engine that writes several varieties of a language must be told which."""
    offered = sorted({one for _, one in leg.entry.manifest.pairs if primary(one) == target})
    if len(offered) > 1 and target not in offered:
        raise NoEngineError("target", f"Say which variety of {target}: {', '.join(offered)}.")
    return leg


def _kinship(asked: str, offered: str) -> int | None:
    """`pt-BR` may go to an engine for `pt` and the reverse, but never to one for `pt-PT`."""
    matches = (asked == offered, primary(asked) == offered, asked == primary(offered))
    return matches.index(True) if any(matches) else None


def _nearest(own: Sequence[str], lineage: Sequence[str]) -> int | None:
    if not own:
        return len(lineage)
    return next((rank for rank, name in enumerate(lineage) if name in own), None)
