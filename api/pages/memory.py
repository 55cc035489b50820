"""The translation memory on the pages: its holdings, and near matches in the form."""

from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import NamedTuple

from flask import request
from flask.typing import ResponseReturnValue

from api.access import Role, caller, requires
from api.pages import choices
from api.pages.drafts import sentence_for
from api.pages.failures import EXPECTED, failure, page_blueprint, page_with
from api.parts import part
from storage.memory import Memory
from terminology.spans import Span
from translation import memory
from translation.request import Options
from translation.results import Result
from translation.tmx import import_tmx
from translation.translator import Translator

blueprint = page_blueprint("memory_page")

_SENTENCES_LOOKED_UP = 40  # at each pause in typing


class NearMatch(NamedTuple):
    similarity: int
    differences: list[tuple[str, str, str]]  # shared words, then the memory's, then the source's
    target: str
    replaces: Span


@blueprint.route("/memory", methods=["GET", "POST"])
@requires(Role.TERMINOLOGIST)
def overview() -> ResponseReturnValue:
    imported = problem = None
    if request.method == "POST":
        try:
            system = memory.known_legal_system(part(Translator), request.form["legal_system"])
            imported = import_tmx(part(Memory), request.files["file"].read(), system)
        except EXPECTED as error:
            problem = failure(error)
    return page_with(
        problem,
        "glossaries/memory.html",
        holdings=part(Memory).holdings(),
        imported=imported,
        menu=choices.menu(),
        chosen=choices.chosen(),
    )


def near_matches(source_text: str, result: Result) -> list[NearMatch]:
    """The memory holds other people's texts, so guests see none."""
    [translation] = result.translations
    if not (caller().signed_in and result.source and translation.sentences):
        return []
    opening = source_text[: translation.sentences[:_SENTENCES_LOOKED_UP][-1].source_end]
    scope = Options(source=result.source, target=result.target, legal_system=result.legal_system)
    found = memory.near_matches(part(Translator), part(Memory), opening, scope)
    return [
        NearMatch(best.similarity, list(_differences(best.source, source.text)), best.target, ours)
        for source, (best, *_) in found
        if (ours := sentence_for(translation, source.start)).text != best.target
    ]


def _differences(stored: str, ours: str) -> Iterator[tuple[str, str, str]]:
    one, other = stored.split(), ours.split()
    for change, start, end, first, last in SequenceMatcher(None, one, other).get_opcodes():
        words = " ".join(one[start:end])
        yield (words, "", "") if change == "equal" else ("", words, " ".join(other[first:last]))
