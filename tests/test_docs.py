"""The manual keeps up with the settings and the commands."""

import re
from dataclasses import fields
from pathlib import Path

import click

from cli.main import termbound
from settings import Settings

DOCS = Path(__file__).parents[1] / "docs"
OF_THIS_MACHINE = {"home", "cores"}


def commands(command, words):
    if not isinstance(command, click.Group):
        return [words]
    return [
        line for name, one in command.commands.items() for line in commands(one, f"{words} {name}")
    ]


def test_the_table_of_settings_has_each_with_its_default():
    manual = (DOCS / "operations.md").read_text(encoding="utf-8")
    rows = re.findall(r"(?m)^\| `TERMBOUND_(\w+)` \| `?(.*?)`? \|", manual)
    documented = {name.lower(): default for name, default in rows}
    assert documented.keys() == {setting.name for setting in fields(Settings)}
    for setting in fields(Settings):
        if setting.name not in OF_THIS_MACHINE:
            assert documented[setting.name] == (str(setting.default).lower() or "none")


def test_every_command_is_in_the_manual():
    """In full, or by its last word on a page that names its group."""
    pages = [page.read_text(encoding="utf-8") for page in DOCS.glob("*.md")]

    def is_documented(line):
        group, _, name = line.rpartition(" ")
        return any(
            line in page or (" " in group and group in page and f"`{name}" in page)
            for page in pages
        )

    assert [line for line in commands(termbound, "termbound") if not is_documented(line)] == []
