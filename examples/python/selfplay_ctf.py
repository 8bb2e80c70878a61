"""From self-play in Capture the Flag to a tournament bot.

One small network plays all six seats, since each team sees the map from its own side.

    pip install . torch
    python examples/python/selfplay_ctf.py league/selfplay
    tileyard tournament ctf league --db league.db --runtime "$VIRTUAL_ENV"
"""

import argparse
import time
from collections.abc import Callable
from typing import Any

import numpy as np
import tileyard
import torch
from numpy.typing import NDArray

GAMES, HORIZON, HIDDEN, VIEW = 48, 32, 96, 5
DISCOUNT, TRACE_DECAY, CLIP, ENTROPY_BONUS = 0.97, 0.9, 0.2, 0.01
CELL_BITS = 7
FORBIDDEN = -1e9

Array = NDArray[Any]


def features(layout: tileyard.Layout, observations: Array) -> Array:
    """The view a bit at a time, the seat's own facts, and the ways to the flag and home."""
    parts = layout.split(observations.reshape(-1, layout.size))
    cells = parts["view"].astype(np.uint8)[..., None]
    carrying = parts["self"][:, 6:7]
    goal = np.where(carrying, parts["home"], parts["enemy_flag"])
    columns = [
        np.unpackbits(cells, axis=-1, count=CELL_BITS, bitorder="little"),
        parts["self"][:, :6] / 8,
        parts["own_flag"] / 8,
        carrying,
        goal / 8,
        np.sign(goal),
    ]
    return np.hstack([part.reshape(len(goal), -1) for part in columns], dtype=np.float32)


def judge(network: Any, layout: tileyard.Layout, seen: Any, masks: Any) -> tuple[list[Any], Any]:
    """The log-probabilities of each slot's picks, and the position's value."""
    outputs = network(seen)
    logits = outputs[:, :-1].masked_fill(masks == 0, FORBIDDEN)
    return [slot.log_softmax(1) for slot in logits.split(layout.picks, 1)], outputs[:, -1]


def log_chance(slots: list[Any], actions: Any) -> Any:
    return sum(slot.gather(1, actions[:, i, None])[:, 0] for i, slot in enumerate(slots))


def play(network: Any, games: tileyard.SelfPlay, now: Any) -> tuple[list[Any], Any, Array]:
    """Play a stretch of every game. Return the experience, the last position and the results."""
    layout, results = games.layout, []
    rows: list[tuple[Any, ...]] = []
    for _ in range(HORIZON + 1):
        seen = torch.from_numpy(features(layout, now.observations))
        masks = torch.from_numpy(now.masks).flatten(0, 1)
        slots, value = judge(network, layout, seen, masks)
        if len(rows) == HORIZON:
            break
        actions = torch.cat([slot.exp().multinomial(1) for slot in slots], 1)
        now = games.step(actions.reshape(GAMES, layout.agents, -1).numpy())
        goes_on = torch.from_numpy(~now.terminated).repeat_interleave(layout.agents)
        reward = torch.from_numpy(now.rewards).flatten()
        rows.append((seen, masks, actions, log_chance(slots, actions), value, reward, goes_on))
        results.append(now.outcomes[now.terminated])

    experience, advantage, later = [], 0, value
    for *facts, value, reward, goes_on in reversed(rows):
        surprise = reward + DISCOUNT * goes_on * later - value
        advantage, later = surprise + DISCOUNT * TRACE_DECAY * goes_on * advantage, value
        experience.append((*facts, advantage, advantage + value))
    columns = [torch.cat(column) for column in zip(*experience, strict=True)]
    return columns, now, np.concatenate(results)


def improve(network: Any, optimiser: Any, layout: tileyard.Layout, experience: list[Any]) -> None:
    """Two passes of proximal policy optimisation."""
    for _ in range(2):
        for chosen in torch.randperm(len(experience[0])).chunk(6):
            seen, masks, actions, before, advantage, target = (part[chosen] for part in experience)
            slots, value = judge(network, layout, seen, masks)
            advantage = (advantage - advantage.mean()) / (advantage.std() + 1e-8)
            ratio = (log_chance(slots, actions) - before).exp()
            gain = torch.min(ratio * advantage, ratio.clamp(1 - CLIP, 1 + CLIP) * advantage)
            entropy = -sum((slot.exp() * slot).sum(1) for slot in slots)
            loss = ((value - target) ** 2 - gain - ENTROPY_BONUS * entropy).mean()
            optimiser.zero_grad()
            loss.backward()
            optimiser.step()


def without_torch(network: Any, layout: tileyard.Layout) -> Callable[[Array, Array], list[int]]:
    """The same policy in NumPy, so that the bot starts quickly and stays small."""
    layers = [
        (layer.weight.numpy(force=True), layer.bias.numpy(force=True)) for layer in network[::2]
    ]
    chance = np.random.default_rng(0)

    def policy(observation: Array, mask: Array) -> list[int]:
        signal = features(layout, observation)[0]
        for weight, bias in layers[:-1]:
            signal = np.maximum(weight @ signal + bias, 0)
        logits = (layers[-1][0] @ signal + layers[-1][1])[:-1]
        # The largest logit, after this noise, is a draw from the softmax.
        noisy = np.where(mask, logits + chance.gumbel(size=len(mask)), FORBIDDEN)
        return [int(slot.argmax()) for slot in np.split(noisy, np.cumsum(layout.picks)[:-1])]

    return policy


def main() -> None:
    parser = argparse.ArgumentParser(description="Train a bot by self-play, and export it.")
    parser.add_argument("folder", help="where to write the bot")
    parser.add_argument(
        "--rounds", type=int, default=250, help="of play and learning (default 250)"
    )
    arguments = parser.parse_args()
    torch.set_num_threads(1)
    torch.manual_seed(0)
    started = time.monotonic()

    # Generated maps beside the shipped ones keep it from learning a single route by heart.
    levels = [tileyard.load_level("ctf", name) for name in ("crossroads", "classic")] * 10
    levels += [tileyard.generate_level("ctf", seed) for seed in range(20)]
    games = tileyard.SelfPlay("ctf", GAMES, level=levels, view=VIEW, shaping=2)
    now, layout = games.reset(seed=0), games.layout
    network = torch.nn.Sequential(
        torch.nn.Linear(features(layout, now.observations).shape[1], HIDDEN),
        torch.nn.ReLU(),
        torch.nn.Linear(HIDDEN, HIDDEN),
        torch.nn.ReLU(),
        torch.nn.Linear(HIDDEN, sum(layout.picks) + 1),
    )
    optimiser = torch.optim.Adam(network.parameters(), 2e-3)
    captures = 0
    for number in range(1, arguments.rounds + 1):
        with torch.no_grad():
            experience, now, results = play(network, games, now)
        improve(network, optimiser, layout, experience)
        captures += int(np.count_nonzero(results))
        if number % 25 == 0:
            print(
                f"round {number}: {captures} captures so far, after "
                f"{time.monotonic() - started:.0f} s ({time.process_time():.0f} s of CPU)",
                flush=True,
            )
    print("wrote", tileyard.export_policy(without_torch(network, layout), games, arguments.folder))


if __name__ == "__main__":
    main()
