"""The Muon optimiser (Jordan and others, 2024), in the 32-bit floats that a CPU is quick at."""

from collections.abc import Iterable

import torch
from torch import Tensor

_MOMENTUM, _WEIGHT_DECAY = 0.9, 0.02


def _equalised(step: Tensor) -> Tensor:
    """The matrix with all its singular values brought near to 1, by Newton-Schulz iteration."""
    step = step / (step.norm() + 1e-7)
    for _ in range(5):
        square = step @ step.T
        polynomial = torch.addmm(square, square, square, beta=-4.7750, alpha=2.0315)
        step = torch.addmm(step, polynomial, step, beta=3.4445)
    return step


class Muon(torch.optim.Optimizer):
    """Steps equally far along each direction of a matrix's gradient, so rare features learn too."""

    def __init__(self, matrices: Iterable[Tensor]) -> None:
        super().__init__(matrices, {"lr": 0.0})

    @torch.no_grad()
    def step(self) -> None:
        for group in self.param_groups:
            for matrix in group["params"]:
                mean = self.state[matrix].setdefault("mean", torch.zeros_like(matrix))
                mean.lerp_(matrix.grad, 1 - _MOMENTUM)
                matrix.mul_(1 - group["lr"] * _WEIGHT_DECAY)
                matrix.sub_(_equalised(matrix.grad.lerp(mean, _MOMENTUM)), alpha=group["lr"])
