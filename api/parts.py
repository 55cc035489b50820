"""How views reach the parts that `create_app` built."""

from typing import TypeVar, cast

from flask import Flask, current_app

Part = TypeVar("Part")


def provide(app: Flask, *parts: object) -> None:
    app.extensions.setdefault("termbound", {}).update({type(one): one for one in parts})


def part(kind: type[Part]) -> Part:
    return cast(Part, current_app.extensions["termbound"][kind])
