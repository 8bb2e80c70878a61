"""The command line: `python -m tileyard.train GAME`."""

import argparse
import math
import shlex
import sys
from dataclasses import replace
from pathlib import Path

from ..games import GAMES, load_level
from .settings import DEFAULTS, training_levels, unseen_levels
from .weights import game_of_weights


def _minutes(text: str) -> float:
    if not 0 < float(text) < math.inf:
        raise argparse.ArgumentTypeError(f"give a number above 0, not {text}")
    return float(text)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="python -m tileyard.train",
        description="Train an agent, and write a weights file that plays wherever a bot does. "
        "To carry on after a stop, give the same command again.",
    )
    usual = ", ".join(f"{each.minutes:g} for {game}" for game, each in DEFAULTS.items())
    add = parser.add_argument
    add("game", choices=DEFAULTS)
    add("--minutes", type=_minutes, metavar="N", help=f"how long to train in all ({usual})")
    add("--seed", type=int, default=0, metavar="N", help="for the first weights and the games (0)")
    add("--out", type=Path, metavar="FILE", help="the weights file to write (GAME.weights)")
    add("--level", action="append", metavar="NAME|FILE", help="use only this level; it may repeat")
    add("--threads", type=int, metavar="N", help="for PyTorch (its own choice)")
    return parser


def _train(arguments: argparse.Namespace) -> None:
    game = arguments.game
    out = arguments.out or Path(f"{game}.weights")
    if out.exists() and (its_game := game_of_weights(out)) != game:
        what = f"holds an agent for {its_game}" if its_game else "is not a weights file"
        raise ValueError(f"{out} is already there, and {what}; name another --out")
    if arguments.threads is not None and arguments.threads < 1:
        raise ValueError(f"--threads is 1 or more, not {arguments.threads}")
    chosen = [load_level(game, level) for level in arguments.level or ()]
    settings = replace(DEFAULTS[game], minutes=arguments.minutes or DEFAULTS[game].minutes)

    # PyTorch takes seconds to load, so mistakes are reported first.
    import torch
    from filelock import FileLock, Timeout

    from .run import Run

    torch.set_num_threads(arguments.threads or torch.get_num_threads())
    folder = out.with_name(f"{out.name}.run")
    folder.mkdir(parents=True, exist_ok=True)
    try:
        with FileLock(folder / "lock", blocking=False):
            run = Run(chosen or training_levels(game), settings, arguments.seed, out, folder)
            verb = "Carrying on with" if run.progress.rounds else "Training"
            print(f"{verb} {game} on the {run.learner.device.replace('cuda', 'gpu').upper()}.")
            print(f"For the curves: tensorboard --logdir {shlex.quote(str(folder))}", flush=True)
            run.train(chosen * (200 // len(chosen) + 1) if chosen else unseen_levels(game))
    except Timeout:
        raise ValueError(f"another run is writing {out}; name another --out") from None
    agreement = run.learner.policy.agreement(*run.learner.play()[:2])
    rival = " veteran" if GAMES[game].teams else ""
    print(f"Wrote {out}, which agrees with the float network in {agreement:.1%} of choices.")
    print(f"To see it play: tileyard match {game} {shlex.quote(str(out))}{rival} --watch")


def main() -> int:
    arguments = _parser().parse_args()
    try:
        _train(arguments)
    except ModuleNotFoundError as error:
        print(
            f"Training needs {error.name}: install Tileyard with its extra [train].",
            file=sys.stderr,
        )
        return 1
    except (ValueError, OSError) as error:
        print(error, file=sys.stderr)
        return 2 if isinstance(error, ValueError | FileNotFoundError) else 1
    except KeyboardInterrupt:
        print("Stopped. The same command carries on from the last checkpoint.", file=sys.stderr)
        return 130
    return 0


if __name__ == "__main__":
    sys.exit(main())
