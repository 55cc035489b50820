"""The training loss: translation, plus attention guided by word alignment."""

from collections import Counter
from dataclasses import dataclass

import torch
from sentencepiece import SentencePieceProcessor
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence
from transformers import BartForConditionalGeneration

from training.examples import Example

# The last layer's first heads learn to align; the runtime reads their mean.
ALIGNMENT_HEADS = 3


@dataclass(frozen=True)
class Loss:
    """Sums over a batch's target tokens."""

    translation: torch.Tensor
    alignment: torch.Tensor


def piece_counts(words: Counter[str], vocabulary: SentencePieceProcessor) -> torch.Tensor:
    counts = [1.0] * len(vocabulary)
    for pieces, count in zip(vocabulary.encode(list(words)), words.values(), strict=True):
        for piece in pieces:
            counts[piece] += count
    return torch.tensor(counts)


def sampling_odds(counts: torch.Tensor, sample_size: int) -> torch.Tensor:
    """Each piece's chance of being among a batch's wrong answers."""
    weights = counts.sqrt()
    return (weights * sample_size / weights.sum()).clamp(max=1)


def batch_loss(
    model: BartForConditionalGeneration, batch: list[Example], odds: torch.Tensor | None
) -> Loss:
    """With `odds`, the softmax is estimated from a sample of the vocabulary: a quarter faster."""
    padding = model.config.pad_token_id

    def padded(rows: list[list[int]]) -> torch.Tensor:
        return pad_sequence([torch.tensor(row) for row in rows], True, padding).to(model.device)

    source = padded([example.source for example in batch])
    target = padded([example.target for example in batch])
    output = model.model(
        input_ids=source,
        attention_mask=source != padding,
        decoder_input_ids=functional.pad(target[:, :-1], (1, 0), value=model.config.bos_token_id),
        output_attentions=True,
        use_cache=False,
    )
    states, labels = output.last_hidden_state[target != padding], target[target != padding]
    weight, bias = model.lm_head.weight, model.final_logits_bias[0]
    if odds is not None:
        # The source's own pieces are always among the wrong answers, or the model copies them.
        odds = odds.index_fill(0, torch.cat([labels, source.flatten()]), 1)
        sample = odds.bernoulli().nonzero()[:, 0]
        weight, bias = weight.index_select(0, sample), (bias - odds.log())[sample]
        labels = torch.searchsorted(sample, labels)
    logits = functional.linear(states, weight, bias).float()

    attention = output.cross_attentions[-1][:, :ALIGNMENT_HEADS].float().mean(1)
    aligned = torch.zeros_like(attention, dtype=torch.bool)
    links = torch.tensor([(row, *link) for row, e in enumerate(batch) for link in e.links])
    aligned[links.unbind(1)] = True
    on_target = (attention * aligned).sum(-1)[aligned.any(-1)]
    return Loss(
        translation=functional.cross_entropy(logits, labels, reduction="sum"),
        alignment=-(on_target + 1e-3).log().sum(),
    )
