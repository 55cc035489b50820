"""Builds a BART-shaped translator whose encoder and embeddings come from a multilingual BERT."""

from pathlib import Path

import torch
from sentencepiece import SentencePieceProcessor
from transformers import AutoModel, BartConfig, BartForConditionalGeneration
from transformers.utils import cached_file

from engines.notation import MARKS
from training.recipe import Model
from training.vocabulary import verbatim

MAX_POSITIONS = 256
# Layer normalisation hides this from the encoder; the tied output layer gets usable logits.
_EMBEDDING_SCALE = 2.5
_NOISE = 0.2  # tells apart new pieces that share most of their parts
_BERT_NAMES = {
    "self_attn.q_proj": "attention.self.query",
    "self_attn.k_proj": "attention.self.key",
    "self_attn.v_proj": "attention.self.value",
    "self_attn.out_proj": "attention.output.dense",
    "self_attn_layer_norm": "attention.output.LayerNorm",
    "fc1": "intermediate.dense",
    "fc2": "output.dense",
    "final_layer_norm": "output.LayerNorm",
}


def original_vocabulary(name: str) -> bytes:
    return Path(str(cached_file(name, "sentencepiece.bpe.model"))).read_bytes()


@torch.no_grad()
def warm_start(plan: Model, vocabulary: SentencePieceProcessor) -> BartForConditionalGeneration:
    bert = AutoModel.from_pretrained(plan.warm_start)
    model = BartForConditionalGeneration(
        BartConfig(
            vocab_size=len(vocabulary),
            d_model=bert.config.hidden_size,
            encoder_layers=plan.encoder_layers,
            decoder_layers=plan.decoder_layers,
            encoder_attention_heads=bert.config.num_attention_heads,
            decoder_attention_heads=bert.config.num_attention_heads,
            encoder_ffn_dim=bert.config.intermediate_size,
            decoder_ffn_dim=plan.decoder_inner_width or bert.config.intermediate_size,
            max_position_embeddings=MAX_POSITIONS,
            dropout=plan.dropout,
            pad_token_id=vocabulary.piece_to_id("<pad>"),
            bos_token_id=vocabulary.bos_id(),
            eos_token_id=vocabulary.eos_id(),
            decoder_start_token_id=vocabulary.bos_id(),
        )
    )
    encoder, decoder = model.model.encoder, model.model.decoder
    for layer, bert_layer in zip(encoder.layers, bert.encoder.layer, strict=False):
        for ours, theirs in _BERT_NAMES.items():
            layer.get_submodule(ours).load_state_dict(bert_layer.get_submodule(theirs).state_dict())

    embeddings = bert.embeddings
    words = _word_embeddings(embeddings.word_embeddings.weight, plan, vocabulary)
    model.model.shared.weight.copy_(words * _EMBEDDING_SCALE)
    positions = embeddings.position_embeddings.weight[:MAX_POSITIONS] * _EMBEDDING_SCALE
    first_segment = embeddings.token_type_embeddings.weight[0] * _EMBEDDING_SCALE
    encoder.embed_positions.weight[-MAX_POSITIONS:] = positions + first_segment
    encoder.layernorm_embedding.load_state_dict(embeddings.LayerNorm.state_dict())
    decoder.embed_positions.weight[-MAX_POSITIONS:] = positions

    # With tied embeddings a fresh decoder predicts its own input; random signs hide that input.
    decoder.layernorm_embedding.weight.bernoulli_().mul_(2).sub_(1)
    # Passing on what it attends to, the decoder starts out copying and translating word by word.
    attention = decoder.layers[-1].encoder_attn
    for projection in (attention.v_proj, attention.out_proj):
        projection.weight.add_(torch.eye(model.config.d_model), alpha=0.7)
    return model


def _word_embeddings(
    table: torch.Tensor, plan: Model, vocabulary: SentencePieceProcessor
) -> torch.Tensor:
    original = verbatim(original_vocabulary(plan.warm_start))
    pieces = vocabulary.id_to_piece(list(range(len(vocabulary))))
    rows = torch.tensor(original.piece_to_id(pieces))
    # XLM-R's table has `<pad>` before SentencePiece's own numbering.
    words = table[rows + 1]
    new = rows == original.unk_id()
    words[new] = words.mean(0) + torch.randn_like(words[new]) * words.std()
    # A new piece starts from the pieces that the encoder would have read in its place.
    length = words[~new].norm(dim=1).mean()
    for index in new.nonzero()[:, 0].tolist():
        parts = original.encode(pieces[index].replace("▁", " "))
        is_text = not vocabulary.is_control(index) and pieces[index] not in MARKS
        if is_text and original.unk_id() not in parts:
            blend = table[torch.tensor(parts) + 1].mean(0) + _NOISE * words[index]
            words[index] = blend * length / blend.norm()
    return words
