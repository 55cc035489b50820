"""Gathers the commands. Each imports what is slow to load only when it runs."""

from typing import Any

import click

from cli import (
    adapt,
    audit,
    backup,
    check,
    corpus,
    dictionaries,
    engines,
    evaluate,
    glossaries,
    keys,
    memory,
    serve,
    train,
    translate,
    variety,
)
from settings import SettingError


class _Group(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except SettingError as error:
            raise click.ClickException(str(error)) from error


@click.group(cls=_Group)
@click.version_option(package_name="termbound")
def termbound() -> None:
    """Legal translation that enforces terminology and inclusive forms."""


termbound.add_command(serve.serve)
termbound.add_command(translate.translate)
termbound.add_command(check.check)
termbound.add_command(memory.memory)
termbound.add_command(keys.keys)
termbound.add_command(glossaries.glossaries)
termbound.add_command(dictionaries.dictionaries)
termbound.add_command(engines.engines)
termbound.add_command(adapt.adapt)
termbound.add_command(evaluate.evaluate)
termbound.add_command(audit.audit)
termbound.add_command(backup.backup)
termbound.add_command(corpus.corpus)
termbound.add_command(train.train)
termbound.add_command(variety.variety)
