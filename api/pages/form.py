"""The form: translating a text or checking one, then fixing it and taking it."""

from dataclasses import dataclass, field, replace
from io import BytesIO

from flask import request, send_file
from flask.typing import ResponseReturnValue

from api.access import Role, require
from api.pages import choices, memory
from api.pages.drafts import Draft, is_about_source
from api.pages.failures import EXPECTED, Failure, failure, page_blueprint, page_with
from api.pages.sheets import Sheet, apply_fixes, fix
from api.pages.wording import say
from api.parts import part
from settings import Settings
from storage.log import Action, ViolationLog
from storage.memory import Memory
from translation.findings import log_entry
from translation.memory import approve
from translation.request import Options, Passage
from translation.results import Result
from translation.translator import Translator

blueprint = page_blueprint("form")


@blueprint.route("/", methods=["GET", "POST"])
def show() -> ResponseReturnValue:
    return _respond("translate")


@blueprint.route("/check", methods=["GET", "POST"])
def check() -> ResponseReturnValue:
    return _respond("check")


def _respond(mode: str) -> ResponseReturnValue:
    require(Role.TRANSLATOR)
    desk = Desk(_text("source_text"), _text("target_text"), choices.chosen())
    task, problem = "fix" if "fix" in request.form else request.form.get("do", mode), None
    if request.method == "POST":
        try:
            if not (problem := desk.refusal(task)):
                desk.do(task)
        except EXPECTED as error:
            problem = failure(error)
    if task == "save" and desk.result and not problem:
        content = BytesIO(desk.target_text.encode("utf-8-sig"))
        name = f"{say('form.target')}.{desk.result.target}.txt"
        return send_file(content, "text/plain", as_attachment=True, download_name=name)
    return page_with(
        problem,
        "form/text.html",
        **vars(desk),
        mode=mode,
        menu=choices.menu(),
        sheet=desk.result and Sheet(desk.result),
        matches=memory.near_matches(desk.source_text, desk.result) if desk.result else [],
        sentence_days=part(Settings).sentence_days,
        fix=fix,
        is_about_source=is_about_source,
    )


def _text(name: str) -> str:
    # As a browser reads it back from the page, so that offsets mean the same on both sides.
    return request.form.get(name, "").replace("\r\n", "\n").replace("\r", "\n").replace("\0", "�")


@dataclass
class Desk:
    """What is in the form, before and after one of its buttons has done its work."""

    source_text: str
    target_text: str
    chosen: choices.Chosen
    token: str = field(default_factory=lambda: request.form.get("draft", ""))
    result: Result | None = None
    notice: str = ""

    def refusal(self, task: str) -> Failure | None:
        limit = part(Settings).max_characters
        if max(len(self.source_text), len(self.target_text)) > limit:
            return Failure(413, say("form.too_long", limit=limit))
        needed = self.source_text if task == "translate" else self.target_text
        if not needed.strip() and task not in {"swap", "recheck"}:
            return Failure(422, say("form.empty"))
        return None

    def do(self, task: str) -> None:
        if task == "swap":
            self._swap()
        elif task == "translate":
            self._translate()
        elif task == "check":
            self._review(None)
        elif self.token or task != "recheck":
            if task == "fix":
                self._fix()
            draft = Draft.read(self.token, self.source_text)
            result = self._review(draft, taken=task in {"take", "save", "approve"})
            if task == "approve":
                self._approve(result)

    def _translate(self) -> None:
        options, translator = self._options(), part(Translator)
        passages = [Passage(self.source_text)]
        result = translator.translate(passages, options)
        [translated] = result.translations
        options = replace(options, source=result.source)
        [checked] = translator.check(passages, [translated.text], options, action=None).translations
        self.result, self.target_text = result, translated.text
        self.token = Draft.of(result.id, translated, checked).token(self.source_text)

    def _review(self, draft: Draft | None, *, taken: bool = False) -> Result:
        """Only what follows a logged draft, and is not taken, stays out of the log."""
        options = self._options()
        sources = [Passage(self.source_text)] if self.source_text.strip() else None
        result = part(Translator).check(sources, [self.target_text], options, action=None)
        if draft:
            result = replace(result, translations=[draft.completing(result.translations[0])])
        if taken or not draft:
            entry = log_entry(
                result,
                [self.source_text],
                options,
                domain=options.domain,
                action=Action.TAKE if taken else Action.CHECK,
                follows=draft.id if draft else None,
            )
            part(ViolationLog).record(entry)
        self.result, self.token = result, (draft or Draft(result.id)).token(self.source_text)
        return result

    def _fix(self) -> None:
        fixed = apply_fixes(self.target_text, request.form["fix"])
        if fixed is None:
            self.notice = say("form.moved")
        else:
            self.target_text = fixed

    def _approve(self, result: Result) -> None:
        require(Role.TERMINOLOGIST)
        texts = self.source_text, self.target_text
        options = replace(self._options(), source=result.source)
        units = approve(part(Translator), part(Memory), *texts, options)
        self.notice = say("form.approved", count=len(units))

    def _swap(self) -> None:
        chosen = choices.directed(self.chosen, self.source_text, self.target_text)
        source, target = chosen.get("source"), chosen["target"]
        self.chosen = chosen | {
            "source": target if source else "",
            "target": source or choices.opposite(target) or target,
        }
        if self.target_text.strip():
            self.source_text, self.target_text = self.target_text, self.source_text
        self.token = ""

    def _options(self) -> Options:
        self.chosen = choices.directed(self.chosen, self.source_text, self.target_text)
        return choices.options(self.chosen)
