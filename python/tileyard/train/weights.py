"""Writing a network as a weights file, which docs/reference/weights.md describes."""

import struct
import zlib
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

FORMAT = 1
ONE = 256
"""The integer that stands for 1.0 after each layer."""
_MAGIC = b"TYWEIGHT"
_START = struct.Struct("<8sI15sx")  # the magic, the format and the game
_SCALE_UNIT = 1 << 24


def game_of_weights(path: Path) -> str | None:
    """The game that a weights file plays, or None if it is no weights file."""
    if not path.is_file():
        return None
    with path.open("rb") as file:
        start = file.read(_START.size).ljust(_START.size, b"\0")
    magic, _, game = _START.unpack(start)
    return game.rstrip(b"\0").decode(errors="replace") if magic == _MAGIC else None


def _layer_bytes(weights: ArrayLike, biases: ArrayLike, input_one: float) -> bytes:
    weights, biases = np.asarray(weights, np.float64), np.asarray(biases, np.float64)
    # Each output has a scale of its own, so that its largest weight uses a whole byte.
    steps = np.abs(weights).max(axis=1).clip(1e-9) / 127
    numbers = np.stack([steps * ONE / input_one * _SCALE_UNIT, biases * ONE], axis=1)
    if not (np.abs(numbers) < np.iinfo(np.int32).max).all():
        raise ValueError("the network has weights that are too large, or are not numbers")
    rows = [
        numbers.round().astype("<i4", order="C").view(np.int8),
        (weights / steps[:, None]).round().astype(np.int8),
    ]
    return struct.pack("<I", len(weights)) + np.hstack(rows).tobytes()


def weights_file(
    game: str, features: str, layers: Sequence[tuple[ArrayLike, ArrayLike]], input_one: float
) -> bytes:
    """The file for a network of linear layers with a ReLU between each two.

    A layer is its weights, with a row for each output, and its biases. The network was trained on
    its input bytes divided by `input_one`. Values between layers stop at 128.
    """
    inputs = np.shape(layers[0][0])[1]
    data = _START.pack(_MAGIC, FORMAT, game.encode())
    data += struct.pack("<15sxII", features.encode(), len(layers), inputs)
    for number, (weights, biases) in enumerate(layers):
        data += _layer_bytes(weights, biases, ONE if number else input_one)
    return data + struct.pack("<I", zlib.crc32(data))
