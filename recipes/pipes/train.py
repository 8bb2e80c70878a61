"""Trains the Pipes champion's two networks by self-play. docs/contributors/champions.md explains.

python recipes/pipes/train.py build/recipe_pipes_self_play FOLDER

FOLDER gets the weights and a checkpoint after every round. Run it again to go on from there.
"""

import argparse
import os
import subprocess
from pathlib import Path

import numpy as np
import torch
from tileyard.train.muon import Muon
from tileyard.train.weights import weights_file

FEATURES, PIPES_ROW_ONE, INPUTS, OUTPUTS = "pipes-rows-1", 64, 64, 2
PARTS = ("lines", "players")
WIDTHS = (96, 32)
VETERAN_GAMES, GAMES_A_ROUND, BATCH = 1000, 250, 512
RATES = (0.03, 0.003)  # Muon's and Adam's, at the start
LAST_RATE_SHARE = 0.02
ROW = np.dtype(
    [
        ("features", "i1", INPUTS),
        ("scales", "f4", OUTPUTS),
        ("target", "f4"),
        ("is_player", "?"),
        ("is_first", "?"),
    ],
    align=True,
)


def new_network() -> torch.nn.Sequential:
    layers: list[torch.nn.Module] = []
    for inputs, outputs in zip((INPUTS, *WIDTHS), WIDTHS, strict=False):
        layers += [torch.nn.Linear(inputs, outputs), torch.nn.ReLU()]
    last = torch.nn.Linear(WIDTHS[-1], OUTPUTS)
    torch.nn.init.zeros_(last.weight)
    torch.nn.init.zeros_(last.bias)
    return torch.nn.Sequential(*layers, last)


def new_optimisers(networks: torch.nn.ModuleList) -> list[torch.optim.Optimizer]:
    """Muon learns the inner layers' weights, from far fewer games than Adam needs."""
    inner = [layer.weight for network in networks for layer in network[:-1:2]]
    others = [each for each in networks.parameters() if not any(each is w for w in inner)]
    return [Muon(inner), torch.optim.Adam(others, fused=True)]


def export(networks: torch.nn.ModuleList, paths: list[Path]) -> None:
    for network, path in zip(networks, paths, strict=True):
        layers = [(layer.weight.detach(), layer.bias.detach()) for layer in network[::2]]
        path.write_bytes(weights_file("pipes", FEATURES, layers, PIPES_ROW_ONE))


def play(program: Path, first_seed: int, games: int, weights: list[Path]) -> np.ndarray:
    command = [program.resolve(), str(first_seed), str(games), *weights]
    return np.frombuffer(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout, ROW)


def predict(networks: torch.nn.ModuleList, rows: np.ndarray) -> torch.Tensor:
    """The further gain in each position, summed over its rows as judge.c does."""
    positions = rows["is_first"].cumsum() - 1
    gains = torch.zeros(positions[-1] + 1)
    for is_player, network in enumerate(networks):
        mine = np.flatnonzero(rows["is_player"] == is_player)
        outputs = network(torch.from_numpy(rows["features"][mine]).float() / PIPES_ROW_ONE)
        worth = (outputs * torch.from_numpy(rows["scales"][mine])).sum(1)
        gains = gains.index_add(0, torch.from_numpy(positions[mine]), worth)
    return gains


def fit(
    networks: torch.nn.ModuleList,
    optimisers: list[torch.optim.Optimizer],
    rows: np.ndarray,
    rng: np.random.Generator,
) -> float:
    """One pass over the positions, in a random order. Returns the mean error, in pipefuls."""
    starts = np.flatnonzero(rows["is_first"])
    lengths = np.diff(starts, append=len(rows))
    errors = []
    for batch in np.array_split(rng.permutation(len(starts)), len(starts) // BATCH):
        shifts = starts[batch] - (lengths[batch].cumsum() - lengths[batch])
        chosen = rows.take(np.arange(lengths[batch].sum()) + shifts.repeat(lengths[batch]))
        misses = predict(networks, chosen) - torch.from_numpy(rows["target"][starts[batch]])
        networks.zero_grad()
        misses.square().mean().backward()
        torch.nn.utils.clip_grad_norm_(networks.parameters(), 300)
        for optimiser in optimisers:
            optimiser.step()
        errors.append(misses.detach().abs().mean().item())
    return float(np.mean(errors))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, help="recipe_pipes_self_play")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--rounds", type=int, default=240)
    arguments = parser.parse_args()
    torch.set_num_threads(1)
    torch.manual_seed(0)
    networks = torch.nn.ModuleList(new_network() for _ in PARTS)
    optimisers = new_optimisers(networks)
    saved = [networks, *optimisers]
    arguments.folder.mkdir(parents=True, exist_ok=True)
    paths = [arguments.folder / f"pipes-{part}.weights" for part in PARTS]
    checkpoint, done = arguments.folder / "checkpoint.pt", 0
    if checkpoint.exists():
        done, *states = torch.load(checkpoint)
        for part, state in zip(saved, states, strict=True):
            part.load_state_dict(state)
        export(networks, paths)

    earlier: list[np.ndarray] = []
    for number in range(done, arguments.rounds):
        if number == 0:
            rows = play(arguments.program, 0, VETERAN_GAMES, [])
        else:
            first_seed = VETERAN_GAMES + (number - 1) * GAMES_A_ROUND
            earlier = [*earlier[-2:], play(arguments.program, first_seed, GAMES_A_ROUND, paths)]
            rows = np.concatenate(earlier)
        share = LAST_RATE_SHARE + (1 - number / arguments.rounds) ** 2
        for optimiser, rate in zip(optimisers, RATES, strict=True):
            optimiser.param_groups[0]["lr"] = rate * share
        error = fit(networks, optimisers, rows, np.random.default_rng(number))
        export(networks, paths)
        partial = checkpoint.with_suffix(".partial")
        torch.save((number + 1, *(part.state_dict() for part in saved)), partial)
        partial.replace(checkpoint)
        print(f"round {number + 1}: error {error:.2f}, {sum(os.times()[:4]):.0f} s", flush=True)


if __name__ == "__main__":
    main()
