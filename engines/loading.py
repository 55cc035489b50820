"""From an engine's folder to the running engine."""

from engines.base import Engine, EngineError, Task
from engines.catalogue import Entry
from engines.codec import Codec
from engines.device import Hardware
from engines.families import END, T5_FAMILIES
from engines.hub_codec import HubCodec
from engines.inline_codec import InlineCodec
from engines.lexicon import Lexicon
from engines.manifest import TRAINED_HERE
from engines.neural import NeuralEngine
from engines.remote import RemoteEngine
from engines.runtime import Runtime

# Below this `neural.confidence`, a draft is reported.
_LEAST_CONFIDENCE = 0.58
_LEAST_HUB_CONFIDENCE = -0.3  # not calibrated for each model, so what any would be very unsure of
_WARM_UP = "Art. 1"


def load_engine(entry: Entry, hardware: Hardware) -> Engine:
    """A model comes back warm, so a broken file or device shows now. A server is not called."""
    manifest = entry.manifest
    if manifest.server:
        return RemoteEngine(entry, manifest.server, hardware)
    try:
        engine = _local_engine(entry, hardware)
        source, target = manifest.pairs[0]
        engine.draft([Task(text=_WARM_UP, source=source, target=target)])
    except (OSError, RuntimeError, ValueError) as error:
        raise EngineError(f"The engine {entry.name!r} cannot be started: {error}") from error
    return engine


def _local_engine(entry: Entry, hardware: Hardware) -> Engine:
    folder, manifest = entry.folder, entry.manifest
    codec: Codec
    if manifest.family == TRAINED_HERE:
        codec = InlineCodec(folder / "sentencepiece.model", manifest.varieties)
    else:
        codec = HubCodec(folder, manifest)
    return NeuralEngine(
        name=entry.name,
        version=entry.version,
        pairs=manifest.pairs,
        codec=codec,
        runtime=Runtime(
            folder,
            hardware,
            end=END,
            positions=manifest.positions,
            half_precision=manifest.family not in T5_FAMILIES,  # their activations overflow it
            writes_unknown=isinstance(codec, HubCodec) and codec.writes_unknown,
        ),
        lexicon=Lexicon.read(folder),
        beam=max(manifest.beam, hardware.beam),
        least_confidence=_LEAST_CONFIDENCE if codec.reads_terms else _LEAST_HUB_CONFIDENCE,
    )
