"""Violations in plain words, in the reader's language."""

from api.pages.wording import say

_LONGEST_QUOTE = 90


def explain(
    kind: str,
    severity: str,
    *,
    source: str | None,
    target: str | None,
    expected: bool,
) -> str:
    """`source` and `target` are the words at fault; which of them exist tells the case apart."""
    known = {"both": source and target, "target": target, "source": source}
    details = [*(["_expected"] if expected else []), f"_{severity}", ""]
    cases = [side + detail for side, words in known.items() if words for detail in details]
    return say(
        *(f"why.{kind}.{case}" for case in [*cases, "other"]),
        source=_quote(source or ""),
        target=_quote(target or ""),
    )


def _quote(words: str) -> str:
    shortened = words if len(words) <= _LONGEST_QUOTE else f"{words[:_LONGEST_QUOTE].rstrip()}…"
    return say("site.quote", text=shortened)
