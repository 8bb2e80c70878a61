"""Draws the scores of some runs of `python -m tileyard.train` in one picture.

pip install matplotlib
python bench/training_curves.py curves.svg 1.weights.run 2.weights.run 3.weights.run
"""

import sys

from matplotlib import pyplot
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

COLOURS = {"rookie": "#2a9d8f", "veteran": "#e08a1e", "master": "#7b4fb5"}


def main(picture: str, folders: list[str]) -> None:
    pyplot.rcParams["svg.fonttype"] = "none"
    pyplot.figure(figsize=(6.4, 3.4), layout="constrained")
    for folder in folders:
        run = EventAccumulator(folder).Reload()
        started = run.FirstEventTimestamp()
        for bot, colour in COLOURS.items():
            points = run.Scalars(f"ladder/{bot}")
            minutes = [(point.wall_time - started) / 60 for point in points]
            label = f"against {bot}" if folder == folders[0] else None
            scores = [100 * point.value for point in points]
            pyplot.plot(minutes, scores, color=colour, linewidth=1, label=label)
    pyplot.axhline(50, color="grey", linestyle=":")
    pyplot.xlabel("minutes of training")
    pyplot.ylabel("score on unseen levels, %")
    pyplot.xlim(left=0)
    pyplot.ylim(0, 102)
    pyplot.legend(loc="lower right", ncols=3)
    pyplot.savefig(picture, metadata={"Date": None, "Creator": None})


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2:])
