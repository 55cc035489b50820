"""The pages for people. Each is a plain HTML form; scripts only spare the reloads."""

from urllib.parse import urlencode

from flask import Blueprint, Flask, request

from api.access import Role, caller
from api.pages import audit, documents, form, glossaries, memory, signin, terms, wording
from api.pages.explanations import explain
from api.pages.highlights import Highlight, pieces
from terminology.spans import Span


def install(app: Flask) -> None:
    site = Blueprint("site", "api", static_folder="static", template_folder="templates")
    site.static_url_path = "/static"
    app.register_blueprint(site)
    for module in (form, documents, terms, glossaries, memory, audit, signin):
        app.register_blueprint(module.blueprint)
    app.after_request(wording.remember_language)
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.globals.update(
        Highlight=Highlight,
        LANGUAGES=wording.LANGUAGES,
        Role=Role,
        Span=Span,
        explain=explain,
        here=_here,
        language=wording.language,
        pieces=pieces,
        say=wording.say,
        visitor=caller,
    )
    names = (wording.language_name, wording.system_name, wording.domain_name)
    for show in (*names, wording.number, wording.day, wording.moment):
        app.add_template_filter(show)


def _here(**changes: object) -> str:
    """This page's address with other parameters; None removes one."""
    query = request.args.to_dict() | {"lang": None} | changes
    return "?" + urlencode({name: value for name, value in query.items() if value})
