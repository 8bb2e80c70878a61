"""The network that is trained: it scores the picks, and guesses the rewards to come."""

from collections.abc import Sequence
from itertools import pairwise

import torch
from torch import Tensor, nn

from .._native import run_network
from .league import FEATURE_ONE, League, Rows
from .weights import weights_file

_FORBIDDEN = -1e9  # not infinite, since 0 times that would spoil the entropy


class Policy(nn.Module):
    def __init__(self, league: League, hidden: Sequence[int]) -> None:
        super().__init__()
        self.game, self.features_name, self.picks = league.game, league.features_name, league.picks
        sizes = [league.feature_count, *hidden, sum(self.picks) + 1]
        self.layers = nn.ModuleList(nn.Linear(*pair) for pair in pairwise(sizes))
        for layer in self.layers:
            # A faint last layer starts the policy off undecided.
            nn.init.orthogonal_(layer.weight, 0.01 if layer is self.layers[-1] else 1.0)
            nn.init.zeros_(layer.bias)

    def forward(self, features: Tensor, masks: Tensor) -> tuple[list[Tensor], Tensor]:
        """The log-probabilities of each slot's picks, as picks by rows; and each row's value."""
        signal = features.float().mul_(1 / FEATURE_ONE)
        for layer in self.layers[:-1]:
            signal = layer(signal).relu_()
        # With the rows along the last axis, sums over a few picks use whole vectors.
        outputs = self.layers[-1](signal).T.contiguous()
        scores = outputs[:-1] + ~masks.T.contiguous() * _FORBIDDEN
        return [slot.log_softmax(0) for slot in scores.split(self.picks)], outputs[-1]

    def tensors(self, rows: Rows) -> tuple[Tensor, Tensor]:
        """The features and the masks, on the network's device."""
        device = self.layers[0].weight.device
        return torch.from_numpy(rows.features).to(device), torch.from_numpy(rows.masks).to(device)

    def export(self) -> bytes:
        """The bytes of a weights file."""
        layers = [
            (each.weight.numpy(force=True), each.bias.numpy(force=True)) for each in self.layers
        ]
        return weights_file(self.game, self.features_name, layers, FEATURE_ONE)

    @torch.no_grad()
    def agreement(self, features: Tensor, masks: Tensor) -> float:
        """Of the choices in these rows, the share where the export prefers the same pick."""
        exported = torch.from_numpy(run_network(self.export(), features.numpy(force=True)))
        scores = exported[:, :-1].float().masked_fill(~masks.cpu(), _FORBIDDEN)
        slots = zip(
            self(features, masks)[0],
            scores.split(self.picks, 1),
            masks.cpu().split(self.picks, 1),
            strict=True,
        )
        same = [
            (exact.argmax(0).cpu() == rounded.argmax(1))[legal.sum(1) > 1]
            for exact, rounded, legal in slots
        ]
        return float(torch.cat(same).float().mean())


def draw_picks(log_chances: Sequence[Tensor], sharpness: float = 1) -> Tensor:
    """A pick for each row and slot. A greater sharpness favours the likelier ones more."""
    picks = []
    for slot in log_chances:
        totals = (slot * sharpness).softmax(0).cumsum(0)
        thresholds = (1 - torch.rand_like(totals[0])) * totals[-1]
        picks.append((totals < thresholds).sum(0))
    return torch.stack(picks, 1)


def log_chance_of(log_chances: Sequence[Tensor], picks: Tensor) -> Tensor:
    """The log-probability of each row's picks, all slots together."""
    chosen = [slot.gather(0, pick[None]) for slot, pick in zip(log_chances, picks.T, strict=True)]
    return torch.cat(chosen).sum(0)
