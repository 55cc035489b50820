"""Adds an engine, but only one that has translated a sentence."""

from contextlib import closing
from dataclasses import asdict, replace
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from engines.base import EngineError, Task
from engines.catalogue import Catalogue, Entry
from engines.chat import Chat
from engines.device import Hardware
from engines.fetching import fetch, locate, stated_pairs
from engines.loading import load_engine
from engines.manifest import LANGUAGE_MODEL, Manifest, Pair, Server, Use
from terminology.grammar import primary

_SAMPLES = {
    "de": "Der Antrag ist innerhalb von 30 Tagen einzureichen.",
    "en": "The application must be submitted within 30 days.",
    "es": "La solicitud debe presentarse en un plazo de 30 días.",
    "fr": "La demande doit être déposée dans un délai de 30 jours.",
    "it": "La domanda deve essere presentata entro 30 giorni.",
    "pt": "O pedido deve ser apresentado no prazo de 30 dias.",
}


class Added(NamedTuple):
    manifest: Manifest
    trials: list[tuple[str, str]]  # a sentence and its translation, for each pair
    stated: tuple[Pair, ...] = ()  # the pairs that the model itself claims, if it claims any


def add_model(catalogue: Catalogue, name: str, source: str, use: Use) -> Added:
    catalogue.check_name(name)
    found = locate(source)
    stated = stated_pairs(found)
    with catalogue.staging() as folder:
        manifest = fetch(name, source, found, use, folder)
        trials = _try_out(folder, manifest)
        catalogue.install(folder, manifest)
    return Added(manifest, trials, stated)


def add_server(catalogue: Catalogue, name: str, server: Server, use: Use) -> Added:
    """`server` may leave the model empty if it has only one."""
    catalogue.check_name(name)
    if not use.pairs:
        raise EngineError("Say which languages the model is for, as in --pair it:de.")
    server = replace(server, url=_base_url(server.url))
    server = replace(server, model=server.model or _only_model(server))
    origin = f"{server.model} at {server.url}"
    manifest = Manifest(
        **asdict(use), name=name, family=LANGUAGE_MODEL, origin=origin, server=server
    )
    with catalogue.staging() as folder:
        trials = _try_out(folder, manifest)
        catalogue.install(folder, manifest)
    return Added(manifest, trials)


def _base_url(written: str) -> str:
    try:
        url = urlsplit(written)
    except ValueError as error:
        raise EngineError(f"That is not an address: {error}.") from error
    if url.username or url.password or url.query or url.fragment or not url.hostname:
        raise EngineError(
            "Give the address as http://HOST:PORT/v1, and a key through --key-variable."
        )
    path = url.path.rstrip("/").removesuffix("/chat/completions")
    return url._replace(path=path or "/v1").geturl()


def _only_model(server: Server) -> str:
    with closing(Chat(server, server.url)) as chat:
        models = chat.models()
    if len(models) != 1:
        raise EngineError(f"Choose a model with --model. The server has: {', '.join(models)}.")
    return models[0]


def _try_out(folder: Path, manifest: Manifest) -> list[tuple[str, str]]:
    tasks = [
        Task(text=_SAMPLES.get(primary(source), _SAMPLES["it"]), source=source, target=target)
        for source, target in manifest.pairs
    ]
    with closing(load_engine(Entry(folder, manifest, ""), Hardware())) as engine:
        drafts = engine.draft(tasks)
    if not all(draft.text for draft in drafts):
        raise EngineError("The engine gave no translation of a sample sentence, and was not added.")
    return [(task.text, draft.text) for task, draft in zip(tasks, drafts, strict=True)]
