"""The Muon optimizer in single precision. PyTorch's own computes in bfloat16, which most processors only emulate."""

from collections.abc import Iterable

import torch
from torch import Tensor

MOMENTUM = 0.9
_NEWTON_SCHULZ, _STEPS = (3.4445, -4.775, 2.0315), 4


def _orthogonalised(matrix: Tensor) -> Tensor:
    if matrix.shape[0] > matrix.shape[1]:
        return _orthogonalised(matrix.T).T
    linear, cubic, quintic = _NEWTON_SCHULZ
    matrix = matrix / (matrix.norm() + 1e-7)
    for _ in range(_STEPS):
        gram = matrix @ matrix.T
        matrix = linear * matrix + (cubic * gram + quintic * gram @ gram) @ matrix
    return matrix


class Muon(torch.optim.Optimizer):
    def __init__(self, matrices: Iterable[Tensor], weight_decay: float) -> None:
        super().__init__(matrices, {"lr": 0, "weight_decay": weight_decay})

    @torch.no_grad()
    def step(self) -> None:
        (group,) = self.param_groups
        for weights in group["params"]:
            velocity = self.state[weights].setdefault("velocity", torch.zeros_like(weights))
            velocity.lerp_(weights.grad, 1 - MOMENTUM)
            update = _orthogonalised(weights.grad.lerp(velocity, MOMENTUM))
            # Scaled to the size of an AdamW update, so that both share one learning rate.
            weights.mul_(1 - group["lr"] * group["weight_decay"])
            weights.sub_(update, alpha=group["lr"] * 0.2 * max(weights.shape) ** 0.5)
