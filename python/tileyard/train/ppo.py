"""Proximal policy optimisation (Schulman and others, 2017), with masks for the illegal picks."""

from typing import NamedTuple

import torch
from torch import Tensor

from .league import League
from .muon import Muon
from .policy import Policy, draw_picks, log_chance_of
from .settings import Settings


class Experience(NamedTuple):
    """An entry for each row at each step."""

    features: Tensor
    masks: Tensor
    picks: Tensor
    log_chances: Tensor
    advantages: Tensor
    """How much better the picks turned out than the policy expected."""
    returns: Tensor


class Learner:
    def __init__(self, league: League, settings: Settings, device: str = "cpu") -> None:
        self.league, self.settings, self.device = league, settings, device
        self.policy = Policy(league, settings.hidden).to(device)
        *inner, last = self.policy.layers
        self.muon = Muon(layer.weight for layer in inner)
        others = [last.weight, *(layer.bias for layer in self.policy.layers)]
        self.adam = torch.optim.Adam(others, eps=1e-5, fused=True)
        self.rows = league.start()

    @torch.no_grad()
    def play(self) -> Experience:
        """Play every game on for a few steps."""
        choices, values, rewards, goes_on = [], [], [], []
        for _ in range(self.settings.horizon):
            features, masks = self.policy.tensors(self.rows)
            log_chances, value = self.policy(features, masks)
            picks = draw_picks(log_chances)
            self.rows = self.league.step(picks.numpy(force=True))
            choices.append((features, masks, picks, log_chance_of(log_chances, picks)))
            values.append(value)
            rewards.append(torch.from_numpy(self.rows.rewards).to(self.device))
            goes_on.append(torch.from_numpy(~self.rows.ended).to(self.device))
        values.append(self.policy(*self.policy.tensors(self.rows))[1])

        advantages = self._advantages(torch.stack(values), rewards, goes_on).flatten()
        features, masks, picks, chosen = map(torch.cat, zip(*choices, strict=True))
        returns = advantages + torch.cat(values[:-1])
        advantages = (advantages - advantages.mean()) / (advantages.std() + 1e-8)
        return Experience(features, masks, picks, chosen, advantages, returns)

    def _advantages(self, values: Tensor, rewards: list[Tensor], goes_on: list[Tensor]) -> Tensor:
        """Generalised advantage estimation: a step's surprise, plus a share of later ones."""
        advantages = torch.zeros_like(values)
        for step in reversed(range(len(rewards))):
            future = values[step + 1] + self.settings.trace_decay * advantages[step + 1]
            future *= self.settings.discount * goes_on[step]
            advantages[step] = rewards[step] + future - values[step]
        return advantages[:-1]

    def learn(self, experience: Experience, share_left: float = 1) -> dict[str, float]:
        """Go through the experience once, and return the mean of each part of the loss.

        The learning rates and the reward for staying undecided fall with `share_left`.
        """
        self.muon.param_groups[0]["lr"] = self.settings.muon_rate * share_left
        self.adam.param_groups[0]["lr"] = self.settings.adam_rate * share_left
        entropy_weight = self.settings.entropy_weight * (0.25 + 0.75 * share_left)
        order = torch.randperm(len(experience.returns), device=self.device)
        losses = []
        for chosen in order.chunk(max(1, len(order) // self.settings.minibatch)):
            batch = Experience(*(part.index_select(0, chosen) for part in experience))
            policy_loss, value_loss, entropy = parts = self._losses(batch)
            loss = policy_loss + self.settings.value_weight * value_loss - entropy_weight * entropy
            self.policy.zero_grad()
            loss.backward()
            self.muon.step()
            self.adam.step()
            losses.append(torch.stack(parts).detach())
        means = torch.stack(losses).mean(0).tolist()
        return dict(zip(("policy", "value", "entropy"), means, strict=True))

    def _losses(self, batch: Experience) -> tuple[Tensor, Tensor, Tensor]:
        log_chances, values = self.policy(batch.features, batch.masks)
        ratios = (log_chance_of(log_chances, batch.picks) - batch.log_chances).exp()
        # Clipping takes away the gain from moving far from the policy that played.
        clipped = ratios.clamp(1 - self.settings.clip, 1 + self.settings.clip)
        policy_loss = -torch.min(ratios * batch.advantages, clipped * batch.advantages).mean()
        value_loss = (values - batch.returns).square().mean()
        every_pick = torch.cat(log_chances).clamp(min=-30)
        entropy = -(every_pick.exp() * every_pick).sum() / len(values)
        return policy_loss, value_loss, entropy
