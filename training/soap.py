"""SOAP (Vyas et al. 2024): Adam in the eigenbasis of each matrix's gradient covariance.

It learns more from a token than Adam does, for a fraction of Muon's matrix products.
"""

import torch

_MOMENTUM = 0.9
_VARIANCE_DECAY = 0.99
_COVARIANCE_DECAY = 0.95
_COVARIANCE_EVERY = 3
_BASIS_EVERY = 30
_MAX_ROTATED_SIDE = 1024
_EPSILON = 1e-9


class Soap:
    """The optimiser state of one parameter. Without `rotate` it is plain Adam."""

    def __init__(self, parameter: torch.Tensor, *, rotate: bool) -> None:
        self.steps = 0
        self.mean = torch.zeros_like(parameter)
        self.variance = torch.zeros_like(parameter)
        self.covariances = {
            axis: parameter.new_zeros(size, size)
            for axis, size in enumerate(parameter.shape)
            if rotate and size <= _MAX_ROTATED_SIDE
        }
        self.bases: dict[int, torch.Tensor] = {}

    @torch.no_grad()
    def step(
        self, parameter: torch.Tensor, gradient: torch.Tensor, rate: float, rotating: torch.dtype
    ) -> None:
        """The rotations are most of the work, and bear a type as coarse as the gradient's own."""
        if self.steps % _COVARIANCE_EVERY == 0:
            for axis, covariance in self.covariances.items():
                rows = gradient.T if axis else gradient
                covariance.addmm_(rows, rows.T, beta=_COVARIANCE_DECAY)
        if self.steps % _BASIS_EVERY == 0 or self.steps in (3, 9):
            for axis in self.covariances:
                self._refresh_basis(axis)
        self.steps += 1
        bases = {axis: basis.to(rotating) for axis, basis in self.bases.items()}
        for axis, basis in bases.items():
            gradient = _rotate(gradient, basis, axis)
        gradient = gradient.float()
        self.mean.lerp_(gradient, 1 - _MOMENTUM)
        self.variance.mul_(_VARIANCE_DECAY).addcmul_(gradient, gradient, value=1 - _VARIANCE_DECAY)
        update = self.variance.sqrt().add_(_EPSILON).reciprocal_().mul_(self.mean)
        for axis, basis in bases.items():
            update = _rotate(update, basis.T, axis)
        correction = (1 - _VARIANCE_DECAY**self.steps) ** 0.5 / (1 - _MOMENTUM**self.steps)
        parameter.add_(update, alpha=-rate * correction)

    def _refresh_basis(self, axis: int) -> None:
        covariance = self.covariances[axis]
        old = self.bases.get(axis)
        if old is None:
            self.bases[axis] = torch.linalg.eigh(covariance.double()).eigenvectors.float().flip(1)
            return
        # One power iteration, with the strongest directions first.
        product = covariance @ old
        order = (old * product).sum(0).argsort(descending=True)
        self.bases[axis] = new = torch.linalg.qr(product[:, order]).Q
        change = old.T @ new
        self.mean = _rotate(self.mean, change, axis)
        self.variance = _rotate(self.variance, change.square(), axis)


def _rotate(matrix: torch.Tensor, basis: torch.Tensor, axis: int) -> torch.Tensor:
    matrix = matrix.to(basis.dtype)
    return matrix @ basis if axis else basis.T @ matrix
