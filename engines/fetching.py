"""Makes an engine's folder from a hub name or a folder."""

import json
import re
import shutil
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from huggingface_hub import metadata_load, snapshot_download

from engines import manifest as manifests
from engines import tokenisers
from engines.base import EngineError
from engines.catalogue import BUNDLED
from engines.families import PLAIN, family_of
from engines.hub_codec import HubCodec
from engines.manifest import Manifest, Pair, Use, pair_names

_WEIGHTS = "model.bin"
_SETTINGS = "config.json"
_CARD = "README.md"
_READY = (_WEIGHTS, _SETTINGS, "*_vocabulary.json", "*_vocabulary.txt")
_CARRIED = (*tokenisers.FILES, _CARD, "LICENSE*")
_READY_POSITIONS = 512


def locate(source: str) -> Path:
    """A folder with all but the PyTorch weights, which Transformers fetches in its best format."""
    if source == "bundled":
        return BUNDLED
    if (folder := Path(source).expanduser()).is_dir():
        return folder.resolve()
    if folder.exists() or not re.fullmatch(r"\w[\w.-]*(?:/[\w.-]+)?", source):
        raise EngineError(
            f"{source} is neither a folder nor a hub name such as google-t5/t5-small."
        )
    try:
        wanted = [*_READY, *_CARRIED, "tokenizer_config.json", manifests.FILE_NAME]
        return Path(snapshot_download(source, allow_patterns=[*wanted, "architecture.json"]))
    except Exception as error:  # the hub's and its HTTP client's errors share no narrower type
        cause = str(error).strip().splitlines()[0]
        raise EngineError(f"{source} is no folder, and the hub did not give it: {cause}") from error


def fetch(name: str, source: str, found: Path, use: Use, folder: Path) -> Manifest:
    """`found` is where `source` was located. `use` needs no pairs if the model names its own."""
    origin = str(found) if Path(source).expanduser().is_dir() else source
    if (found / manifests.FILE_NAME).exists() and (found / _WEIGHTS).exists():
        return _copy_engine(found, folder, name, use, origin)
    if not (found / _SETTINGS).exists() and not (found / _WEIGHTS).exists():
        raise EngineError(f"{source} holds no model: it has neither {_SETTINGS} nor {_WEIGHTS}.")
    if not (pairs := use.pairs or stated_pairs(found)):
        raise EngineError("Say which languages the model is for, as in --pair it:de.")
    if (found / _WEIGHTS).exists():
        positions = _READY_POSITIONS
        _copy(found, folder, _READY)
    else:
        positions = _convert(origin, folder)
    _copy(found, folder, _CARRIED)
    if (family := family_of(folder)) == PLAIN and not (found / _WEIGHTS).exists():
        raise EngineError(f"The tokeniser of {source} lacks its family's language tags.")
    manifest = Manifest(
        **asdict(replace(use, pairs=pairs)),
        name=name,
        family=family,
        origin=origin,
        licence=_licence(found / _CARD),
        positions=positions,
    )
    _set_frame(folder, manifest)
    return manifest


def stated_pairs(folder: Path) -> tuple[Pair, ...]:
    """What an OPUS-MT or T5 model says it was trained for. Others say nothing."""
    tasks = _settings(folder / _SETTINGS).get("task_specific_params") or ()
    named = (re.fullmatch(r"translation_(\w\w)_to_(\w\w)", task) for task in tasks)
    pairs = [(match[1], match[2]) for match in named if match]
    tokeniser = _settings(folder / "tokenizer_config.json")
    pair = (str(tokeniser.get("source_lang")), str(tokeniser.get("target_lang")))
    return (*pairs, pair) if all(len(code) == 2 for code in pair) else tuple(pairs)


def _copy_engine(found: Path, folder: Path, name: str, use: Use, origin: str) -> Manifest:
    own = Manifest.read(found)
    if foreign := tuple(pair for pair in use.pairs if pair not in own.pairs):
        raise EngineError(f"The engine is for {pair_names(own.pairs)}, not {pair_names(foreign)}.")
    _copy(found, folder, ("*",))
    chosen = replace(use, pairs=use.pairs or own.pairs)
    # Only the operator names a server, never a file that someone else wrote.
    return replace(own, **asdict(chosen), name=name, origin=own.origin or origin, server=None)


def _convert(origin: str, folder: Path) -> int:
    try:
        from engines.conversion import convert

        return convert(origin, folder)
    except ModuleNotFoundError as error:
        cause = f"Converting needs {error.name}. Install Termbound with its extra `convert`."
        raise EngineError(cause) from error
    except EngineError:
        raise
    except Exception as error:  # each weight format and tokeniser fails in its own way
        raise EngineError(f"{origin} cannot be converted: {error}") from error


def _set_frame(folder: Path, manifest: Manifest) -> None:
    """Converters differ in which tokens they have the runtime add. Here the codec adds all."""
    starts = {frame.start for frame in HubCodec(folder, manifest).frames.values()}
    if len(starts) > 1:
        raise EngineError("An mBART-25 engine has one target language. Add it once for each.")
    if manifest.family != PLAIN and (path := folder / _SETTINGS).exists():
        settings = _settings(path) | {"add_source_bos": False, "add_source_eos": False}
        if start := starts.pop():
            settings["decoder_start_token"] = start
        path.write_text(json.dumps(settings, indent=2) + "\n")


def _copy(found: Path, folder: Path, patterns: tuple[str, ...]) -> None:
    for path in (path for pattern in patterns for path in found.glob(pattern) if path.is_file()):
        shutil.copyfile(path, folder / path.name)


def _settings(path: Path) -> dict[str, Any]:
    try:
        return dict(json.loads(path.read_bytes())) if path.exists() else {}
    except (TypeError, ValueError) as error:
        raise EngineError(f"{path} is not a JSON object: {error}") from error


def _licence(card: Path) -> str:
    metadata = (metadata_load(card) if card.exists() else None) or {}
    licence = metadata.get("license_name") or metadata.get("license") or ""
    return ", ".join(licence) if isinstance(licence, list) else str(licence)
