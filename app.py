"""Reads the settings, builds the parts and wires them together."""

from contextlib import ExitStack

from flask import Flask

from api import (
    access,
    compatible,
    documents,
    glossaries,
    health,
    memory,
    monitoring,
    pages,
    translate,
    violations,
)
from api.admission import Admission
from api.json import FastJSON
from api.metrics import Metrics
from api.openapi import described_api
from api.parts import part, provide
from api.problems import answer_errors_as_problems
from settings import Settings
from storage.jobs import JobStore
from storage.keys import Keys
from translation.housekeeping import Housekeeping
from translation.jobs import Jobs
from translation.service import Service


def create_app(settings: Settings | None = None) -> Flask:
    """Call it after forking: CTranslate2 is not fork-safe."""
    settings = settings or Settings.from_environment()
    app = Flask(__name__, static_folder=None)
    app.json = FastJSON(app)
    with ExitStack() as on_close:
        service = Service(settings)
        on_close.callback(service.close)
        service.registry.warm_up()
        service.translator.warm_up()
        on_close.callback(Housekeeping(service.erase_expired).stop)
        provide(app, service.database, service.log, service.memory, service.glossaries)
        provide(app, service.registry, service.translator, Keys(service.database))
        retention = {"hours": settings.document_hours, "sentence_days": settings.sentence_days}
        provide(app, jobs := Jobs(service.database, service.translator, **retention))
        jobs.start()
        on_close.callback(jobs.stop)
        access.install(app, settings)

        api = described_api(app)
        for audience in (translate, documents, memory, glossaries, violations, health):
            api.register_blueprint(audience.blueprint)
        pages.install(app)
        compatible.install(app, service.database, service.glossaries)
        admission = Admission(settings)
        monitoring.install(app, Metrics(admission, service.log, JobStore(service.database)))
        admission.install(app)
        answer_errors_as_problems(app)
        provide(app, on_close.pop_all())
    return app


def close_app(app: Flask) -> None:
    with app.app_context():
        part(ExitStack).close()
