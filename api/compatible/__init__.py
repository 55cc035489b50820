"""The protocols that CMS plugins already speak, as thin adapters over the one pipeline."""

from flask import Flask

from api.compatible import libretranslate
from api.compatible.deepl import documents, glossaries, text
from api.parts import provide
from storage.database import Database
from storage.glossaries import GlossaryStore
from storage.private_glossaries import PrivateGlossaries
from storage.usage import Usage


def install(app: Flask, database: Database, store: GlossaryStore) -> None:
    provide(app, PrivateGlossaries(database, store), Usage(database))
    for module in (text, documents, glossaries, libretranslate):
        app.register_blueprint(module.blueprint)
