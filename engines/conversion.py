"""Turns a Transformers model into a CTranslate2 one. Only this needs PyTorch."""

from pathlib import Path
from typing import Any

import numpy as np
import transformers
from ctranslate2.converters import TransformersConverter

from engines.base import EngineError

_MODEL_TYPES = ("marian", "m2m_100", "mbart", "t5")  # NLLB is an M2M-100
_MOST_POSITIONS = 512  # none of them was trained on longer sentences


class _Converter(TransformersConverter):  # type: ignore[misc]
    def load_model(self, *arguments: Any, **options: Any) -> Any:
        model = super().load_model(*arguments, **options)
        if model.config.model_type == "mbart":  # it always does, but newer files do not say so
            model.config.normalize_before = True
        return model

    def load_tokenizer(self, *arguments: Any, **options: Any) -> Any:
        tokenizer = super().load_tokenizer(*arguments, **options)
        if tags := getattr(tokenizer, "lang_token_to_id", None):  # M2M-100 keeps them apart
            vocabulary = tokenizer.get_vocab() | tags
            tokenizer.get_vocab = lambda: vocabulary
        return tokenizer

    def _load(self) -> Any:
        """The mean of the last layer but one aligns words best (Garg et al. 2019)."""
        spec = super()._load()
        spec.decoder.alignment_layer = np.int16(max(0, len(spec.decoder.layer) - 2))
        spec.decoder.alignment_heads = spec.decoder.num_heads
        spec.config.bos_token = spec.config.bos_token or "<s>"  # mBART-50 names none
        return spec


def convert(source: str, folder: Path) -> int:
    """To eight bits. Returns the most pieces that a sentence may have."""
    transformers.logging.set_verbosity_error()
    config = transformers.AutoConfig.from_pretrained(source, trust_remote_code=False)
    if config.model_type not in _MODEL_TYPES:
        raise EngineError(
            f"{source} is a {config.model_type} model. Termbound converts Marian, NLLB, M2M-100, "
            "mBART and T5. Serve a language model yourself and give its address."
        )
    if getattr(config, "share_encoder_decoder_embeddings", True) is False:
        raise EngineError(f"{source} has a vocabulary for each side, which cannot be converted.")
    _Converter(source).convert(str(folder), quantization="int8", force=True)
    return min(_MOST_POSITIONS, int(getattr(config, "max_position_embeddings", _MOST_POSITIONS)))
