"""A translation's mentions, each set against its counterpart in the source."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from terminology.inclusive.counterparts import counterparts
from terminology.inclusive.demands import Demand, demand
from terminology.inclusive.holders import Holder, holder_of
from terminology.inclusive.lists import Sense, Style
from terminology.inclusive.mentions import Mention, Sentence
from terminology.spans import Link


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
) -> Comparison:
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
        # `gli enti gestori` are `die Betreiber`, and not people.
        is_body = source is not None and not original and mention.noun.sense is Sense.PARTY
        wanted = None if is_body else demand(mention, original, holder_of(holders, *places), style)
        findings.append(Finding(mention, original, wanted))
    return Comparison(source, target, findings)
