"""A model with all that is needed to take the next training step, and to resume."""

from collections import Counter
from collections.abc import Callable
from concurrent.futures import Executor
from copy import deepcopy
from pathlib import Path
from typing import Self

import torch
from transformers import BartConfig, BartForConditionalGeneration, PreTrainedModel

from training.examples import Example
from training.objective import Loss, batch_loss
from training.recipe import Schedule
from training.soap import Soap

Objective = Callable[[PreTrainedModel, list[Example], torch.Tensor | None], Loss]

_AVERAGE_EVERY = 8
_AVERAGE_SHARE = 0.08


class Learner:
    def __init__(
        self, model: PreTrainedModel, device: torch.device, loss: Objective = batch_loss
    ) -> None:
        self._loss = loss
        model.set_attn_implementation("eager")  # the only one that returns attention
        self.model = model.to(device).train()
        self.steps = 0
        self.tokens = 0
        self.drawn: Counter[str] = Counter()
        self._parameters = {name: p for name, p in model.named_parameters() if p.requires_grad}
        self._optimisers = {
            name: Soap(parameter, rotate=parameter.ndim == 2 and ".layers." in name)
            for name, parameter in self._parameters.items()
        }
        # A running average of the weights translates better than the last step's.
        self._average = {name: p.detach().clone() for name, p in self._parameters.items()}
        self._bfloat16 = (
            torch.cuda.is_bf16_supported()
            if device.type == "cuda"
            else torch.cpu._is_avx512_bf16_supported()
        )

    def step(
        self,
        batches: list[list[Example]],
        schedule: Schedule,
        odds: dict[str, torch.Tensor],
        workers: Executor,
    ) -> float:
        """Learn from the batches, one a worker, and return the loss per token."""
        tokens = sum(len(example.target) for batch in batches for example in batch)
        left = 1 - self.tokens / schedule.target_tokens
        sampled = left > schedule.full_softmax_share
        # Guidance gets attention started; later it only has to keep it in place.
        guidance = schedule.alignment_weight * max(0.25, left)

        def gradients(batch: list[Example]) -> tuple[float, tuple[torch.Tensor, ...]]:
            with torch.autocast(self.model.device.type, torch.bfloat16, self._bfloat16):
                loss = self._loss(
                    self.model, batch, odds[batch[0].target_language] if sampled else None
                )
            total = (loss.translation + guidance * loss.alignment) / schedule.step_tokens
            return loss.translation.item(), torch.autograd.grad(total, [*self._parameters.values()])

        losses, shares = zip(*workers.map(gradients, batches), strict=True)
        self.steps += 1
        self.tokens += tokens
        scale = min(1, self.tokens / schedule.warmup_tokens, left / schedule.decay_share + 0.01)
        precision = torch.bfloat16 if self._bfloat16 else torch.float32

        def update(name: str, parts: tuple[torch.Tensor, ...]) -> None:
            parameter = self._parameters[name]
            gradient = sum(parts[1:], start=parts[0])
            rate = scale * _rate(name, schedule)
            self._optimisers[name].step(parameter, gradient, rate, precision)
            if self.steps % _AVERAGE_EVERY == 0:
                # Early on it forgets faster, or a short run would end as its own beginning.
                share = min(1, max(_AVERAGE_SHARE, 4 * _AVERAGE_EVERY / self.steps))
                self._average[name].lerp_(parameter.detach(), share)

        list(workers.map(update, self._parameters, zip(*shares, strict=True)))
        return float(sum(losses) / tokens)

    def averaged(self) -> PreTrainedModel:
        model = deepcopy(self.model).cpu()
        model.load_state_dict(self._average, strict=False)
        return model.eval()

    def save(self, path: Path) -> None:
        state = {
            "config": self.model.config.to_dict(),
            "weights": self.model.state_dict(),
            "average": self._average,
            "optimisers": {name: vars(soap) for name, soap in self._optimisers.items()},
            "progress": (self.steps, self.tokens, dict(self.drawn)),
        }
        partial = path.with_suffix(".partial")
        torch.save(state, partial)
        partial.replace(path)

    @classmethod
    def load(cls, path: Path, device: torch.device) -> Self:
        state = torch.load(path, map_location=device)
        model = BartForConditionalGeneration(BartConfig.from_dict(state["config"]))
        model.load_state_dict(state["weights"])
        learner = cls(model, device)
        learner._average = state["average"]
        for name, soap in learner._optimisers.items():
            vars(soap).update(state["optimisers"][name])
        learner.steps, learner.tokens, drawn = state["progress"]
        learner.drawn.update(drawn)
        return learner


def _rate(name: str, schedule: Schedule) -> float:
    if ".encoder." in name:
        return schedule.encoder_rate
    return schedule.decoder_rate if ".decoder." in name else schedule.embedding_rate
