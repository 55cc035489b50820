"""A translation's mentions, each set against its counterpart in the source."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from terminology.inclusive.counterparts import are_equivalent, counterparts
from terminology.inclusive.demands import Demand, Reason, demand
from terminology.inclusive.holders import Holder, holder_of
from terminology.inclusive.lists import Form, Sense, Style
from terminology.inclusive.mentions import Mention, Scope, Sentence
from terminology.spans import Link, Span

_STEM = 10  # letters; inside a compound a long noun may end otherwise


@dataclass(frozen=True, slots=True)
class Finding:
    mention: Mention
    original: Mention | None
    demand: Demand | None


@dataclass(frozen=True, slots=True)
class Comparison:
    source: Sentence | None
    target: Sentence
    findings: Sequence[Finding]
    links: Sequence[Link]

    def unrendered(self) -> Iterator[Mention]:
        """The source's mentions for which the translation has none."""
        rendered = {finding.original.head for finding in self.findings if finding.original}
        for mention in self.source.mentions if self.source else ():
            if mention.head not in rendered and not mention.doubtful:
                yield mention


def compare(
    source: Sentence | None,
    target: Sentence,
    links: Sequence[Link],
    holders: Sequence[Holder],
    style: Style,
    person_shape: re.Pattern[str] | None = None,
) -> Comparison:
    """`person_shape` is the source language's. With `links`, the translation is an engine's."""
    originals = counterparts(source or Sentence(""), target, links)
    findings = []
    for mention, original in zip(target.mentions, originals, strict=True):
        places = [(target, mention)]
        if source and original:
            # Where one language leaves the number open, the other settles it.
            if original.noun.sense is not Sense.NEUTRAL:
                mention = mention.in_number(plural=original.plural)
                original = original.in_number(plural=mention.plural)
            places = [(target, mention), (source, original)]
        wanted = demand(mention, original, holder_of(holders, *places), style)
        if source and not original and not mention.paired:
            wanted = _without_counterpart(source, mention, wanted)
        if wanted and source and mention.is_doubled and _are_two(source, target, original):
            wanted = (
                None
                if style is Style.SOURCE
                else Demand(Form.INCLUSIVE, Reason.PERHAPS_TWO, certain=False)
            )
        if wanted and source and person_shape and links and wanted.reason is Reason.GENERIC:
            has_shape = bool(person_shape.search(_rendered_by(target.span(mention), source, links)))
            wanted = _doubt_of_engine(mention, original, has_shape=has_shape) or wanted
        if wanted and mention.guessed:
            is_pair = original and wanted.form is Form.INCLUSIVE
            wanted = replace(wanted, certain=False) if is_pair else None
        findings.append(Finding(mention, original, wanted))
    return Comparison(source, target, findings, links)


def _rendered_by(span: Span, source: Sentence, links: Sequence[Link]) -> str:
    inside = (link for link in links if span.start <= link.target_start < span.end)
    return " ".join(source.text[link.source_start : link.source_end] for link in inside)


def _doubt_of_engine(
    mention: Mention, original: Mention | None, *, has_shape: bool
) -> Demand | None:
    """A small engine's group is no proof of one: it may write `interpreti` for `Lautsprecher`."""
    if not (_confirms(mention, original) if original else has_shape):
        return Demand(Form.INCLUSIVE, Reason.PERHAPS_INVENTED, certain=False)
    if original and mention.plural and _is_one_man(original):
        return Demand(Form.INCLUSIVE, Reason.PERHAPS_ONE, certain=False)
    return None


def _confirms(mention: Mention, original: Mention) -> bool:
    if not original.doubtful:
        return True
    is_firm = original.noun.sense is Sense.FIRM and mention.noun.sense is not Sense.PERSON
    return not (is_firm or mention.noun.is_compound) and are_equivalent(original, mention)


def _is_one_man(original: Mention) -> bool:
    return original.form is Form.MASCULINE and original.scope is Scope.DEFINITE


def _are_two(source: Sentence, target: Sentence, original: Mention | None) -> bool:
    """`i giudici e i giudici supplenti` are not a pair gone wrong."""
    if original and _is_one_man(original):
        return True
    return len(source.mentions) > len(target.mentions) or any(m.is_doubled for m in source.mentions)


def _without_counterpart(
    source: Sentence, mention: Mention, wanted: Demand | None
) -> Demand | None:
    """Only the translation speaks of people here, so it may not be doing so."""
    # `gli enti committenti` are `die Besteller`; `Auer` and `Richter` may be names.
    is_copied = mention.noun.singular and mention.noun.singular in source.text
    if not wanted or mention.noun.sense.may_be_firm or is_copied:
        return None
    names = [name.capitalize() for name in mention.noun.equivalents]
    compounds = (rf"{re.escape(name[:_STEM])}\w{{6}}|{re.escape(name)}\w{{4}}" for name in names)
    if any(re.search(compound, source.text) for compound in compounds):
        return None  # a compound stays: `tutela dei lavoratori` for `Arbeitnehmerschutz`
    if wanted.reason is Reason.PERHAPS_ONE and any(
        re.search(rf"(?i){re.escape(name)}(?:e?s)?\b", source.text) for name in names
    ):
        return None  # `il giudice` for `das Gericht`
    is_unsure = mention.noun.is_compound and all(other.doubtful for other in source.mentions)
    if wanted.reason is Reason.GENERIC and is_unsure:
        return Demand(Form.INCLUSIVE, Reason.PERHAPS_THING, certain=False)
    return wanted
