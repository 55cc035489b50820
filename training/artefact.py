"""One folder that CTranslate2 serves and that training can start from again."""

import functools
import json
import shutil
import struct
from pathlib import Path
from typing import BinaryIO

import numpy as np
import torch
from ctranslate2.converters.transformers import BartLoader
from sentencepiece import SentencePieceProcessor
from transformers import BartConfig, BartForConditionalGeneration

from engines.lexicon import Lexicon
from training.objective import ALIGNMENT_HEADS
from training.recipe import Recipe

VOCABULARY = "sentencepiece.model"
_ARCHITECTURE = "architecture.json"
_TYPES = ("float32", "int8", "int16", "int32", "float16")  # in CTranslate2's numbering
_LAYER_PARTS = {
    "self_attention/linear_0": ("self_attn.q_proj", "self_attn.k_proj", "self_attn.v_proj"),
    "self_attention/linear_1": ("self_attn.out_proj",),
    "self_attention/layer_norm": ("self_attn_layer_norm",),
    "attention/linear_0": ("encoder_attn.q_proj",),
    "attention/linear_1": ("encoder_attn.k_proj", "encoder_attn.v_proj"),
    "attention/linear_2": ("encoder_attn.out_proj",),
    "attention/layer_norm": ("encoder_attn_layer_norm",),
    "ffn/linear_0": ("fc1",),
    "ffn/linear_1": ("fc2",),
    "ffn/layer_norm": ("final_layer_norm",),
}


@torch.no_grad()
def export(
    model: BartForConditionalGeneration,
    vocabulary: SentencePieceProcessor,
    recipe: Recipe,
    tokens: int,
    lexicon: Lexicon,
    folder: Path,
) -> None:
    model.config.normalize_before = False
    loader = BartLoader()
    spec = loader.get_model_spec(model)
    loader.set_vocabulary(spec, vocabulary.id_to_piece(list(range(len(vocabulary)))))
    spec.decoder.alignment_heads = np.int16(ALIGNMENT_HEADS)
    spec.config.add_source_eos = True
    spec.validate()
    spec.optimize(quantization="int8")

    partial = folder.with_suffix(".partial")
    partial.mkdir(parents=True, exist_ok=True)
    spec.save(str(partial))
    (partial / VOCABULARY).write_bytes(vocabulary.serialized_model_proto())
    model.config.to_json_file(partial / _ARCHITECTURE)
    lexicon.write(partial)
    manifest = {
        "name": recipe.name,
        "family": "termbound",
        "licence": recipe.licence,
        "pairs": recipe.trained_directions,
        "varieties": recipe.varieties,
        "trained_tokens": tokens,
        "beam": recipe.model.beam,
    }
    (partial / "engine.json").write_text(json.dumps(manifest, indent=2) + "\n")
    shutil.rmtree(folder, ignore_errors=True)
    partial.replace(folder)


@torch.no_grad()
def restore(folder: Path) -> BartForConditionalGeneration:
    """The exported model again, exact but for the rounding to eight bits."""
    model = BartForConditionalGeneration(BartConfig.from_json_file(folder / _ARCHITECTURE))
    with (folder / "model.bin").open("rb") as file:
        variables = _read_variables(file)

    fill = functools.partial(_fill, variables)
    fill("decoder/embeddings", [model.model.shared])
    model.final_logits_bias[0] = variables["decoder/projection/bias"]
    for side in ("encoder", "decoder"):
        stack = model.model.get_submodule(side)
        positions = variables[f"{side}/position_encodings/encodings"]
        stack.get_parameter("embed_positions.weight")[-len(positions) :] = positions
        fill(f"{side}/layernorm_embedding", [stack.get_submodule("layernorm_embedding")])
        for index, layer in enumerate(stack.get_submodule("layers").children()):
            modules = dict(layer.named_modules())
            for scope, names in _LAYER_PARTS.items():
                if names[0] in modules:
                    fill(f"{side}/layer_{index}/{scope}", [modules[name] for name in names])
    return model


def _fill(variables: dict[str, torch.Tensor], scope: str, modules: list[torch.nn.Module]) -> None:
    for ours, names in (("weight", ("weight", "gamma")), ("bias", ("bias", "beta"))):
        for name in (f"{scope}/{name}" for name in names):
            if name in variables:
                value = variables[name].float()
                if f"{name}_scale" in variables:
                    value = value / variables[f"{name}_scale"][:, None]
                for module, part in zip(modules, value.chunk(len(modules)), strict=True):
                    getattr(module, ours).copy_(part)


def _read_variables(file: BinaryIO) -> dict[str, torch.Tensor]:
    """CTranslate2 has no reader for its own format; this mirrors `ModelSpec._serialize`."""

    def number(code: str) -> int:
        return int(struct.unpack(code, file.read(struct.calcsize(code)))[0])

    def text() -> str:
        return file.read(number("H"))[:-1].decode()

    _version, _name, _revision = number("I"), text(), number("I")
    variables = {}
    for _ in range(number("I")):
        name = text()
        shape = [number("I") for _ in range(number("B"))]
        kind = _TYPES[number("B")]
        variables[name] = torch.tensor(np.frombuffer(file.read(number("I")), kind).reshape(shape))
    for _ in range(number("I")):
        alias = text()
        variables[alias] = variables[text()]
    return variables
