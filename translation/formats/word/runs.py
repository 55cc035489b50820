"""Runs, which Word cuts anywhere, even within a word, and for reasons nobody sees."""

from copy import deepcopy

from translation.formats.word.elements import get, make, text_element
from translation.formats.xml import Element, name_of

_TEXT = {"noBreakHyphen": "\u2011", "softHyphen": "", "lastRenderedPageBreak": ""}
_UNSEEN = frozenset(
    {"lang", "altLang", "noProof", "dirty", "err", "webHidden", "rPrChange"}  # proofing, history
    | {"spacing", "kern", "w"}  # set letter by letter in files converted from PDF
    | {"bCs", "iCs", "szCs", "cs", "eastAsia", "eastAsiaTheme", "cstheme", "hint"}  # other scripts
)
_EMPHASIS = frozenset({"b", "i", "u", "strike", "highlight", "shd", "vertAlign", "color", "rStyle"})
_OFF = ("0", "false", "none", "auto", "baseline")

Look = frozenset[tuple[str, str, str]]


def separate(run: Element) -> None:
    """Leaves one thing in each run: a text, a tab, a picture."""
    style = style_of(run)
    for content in reversed([one for one in run if one is not style][1:]):
        run.addnext(make(run, "r", *copies(style), content))


def split(run: Element, offset: int) -> Element:
    """Cuts a run that holds one text, and returns the second half."""
    first = run[-1]
    text = first.text or ""
    run.replace(first, text_element(run, text[:offset]))
    run.addnext(second := text_run(run, text[offset:], style_of(run)))
    return second


def text_run(neighbour: Element, text: str, style: Element | None) -> Element:
    return make(neighbour, "r", *copies(style), text_element(neighbour, text))


def copies(style: Element | None) -> list[Element]:
    return [] if style is None else [deepcopy(style)]


def style_of(run: Element) -> Element | None:
    return run[0] if len(run) and name_of(run[0]) == "rPr" else None


def text_in(run: Element) -> str | None:
    """What a separated run adds to the running text; None if it holds something else."""
    if name_of(run) != "r":
        return None
    if not len(run) or (name := name_of(run[-1])) == "rPr":
        return ""
    return (run[-1].text or "").replace("\xad", "") if name == "t" else _TEXT.get(name)


def look_of(run: Element) -> Look:
    """Equal for runs that a reader cannot tell apart."""
    if (style := style_of(run)) is None:
        return frozenset()
    settings = {
        (name_of(setting), attribute.rpartition("}")[2], value)
        for setting in [
            style,
            *(s for one in style if name_of(one) not in _UNSEEN for s in one.iter()),
        ]
        for attribute, value in setting.items() or [("val", "1")] * (setting is not style)
    }
    return frozenset(setting for setting in settings if setting[1] not in _UNSEEN)


def emphasis(look: Look) -> int:
    return sum(not _EMPHASIS.isdisjoint(names) and value not in _OFF for *names, value in look)


def is_aside(run: Element, text: str) -> bool:
    """Hidden text, or a raised number: neither is part of the sentence."""
    if (style := style_of(run)) is None or not text.strip():
        return False
    hidden = style.find("{*}vanish")
    raised = get(style.find("{*}vertAlign")) == "superscript" and not any(map(str.isalpha, text))
    return raised or (hidden is not None and get(hidden) not in _OFF)
