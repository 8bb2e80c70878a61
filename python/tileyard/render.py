"""Rendering a state as text, as an array of pixels, or in a window."""

from importlib.util import find_spec
from typing import TYPE_CHECKING, Any, TypeAlias

import gymnasium
import numpy as np
from numpy.typing import NDArray

from ._native import State

if TYPE_CHECKING:
    from .paint import Painter

_ALL_MODES = ("ansi", "rgb_array", "human")
# Gymnasium's checker tries every mode that an environment declares.
MODES = _ALL_MODES if find_spec("pygame") else _ALL_MODES[:1]
FRAMES_PER_SECOND = 8
PICTURE_SIZE = (800, 600)

Picture: TypeAlias = str | NDArray[np.uint8] | None


class Renderer:
    """An environment's `render`. It needs pygame only once it paints."""

    def __init__(self, mode: str | None) -> None:
        if mode is not None and mode not in _ALL_MODES:
            raise ValueError(f"there is no render_mode {mode!r}; use {', '.join(_ALL_MODES)}")
        self._mode = mode
        self._painter: Painter | None = None

    def __reduce__(self) -> tuple[Any, ...]:
        return Renderer, (self._mode,)  # A copy gets a window of its own.

    def _find_painter(self) -> "Painter":
        if self._painter is None:
            try:
                from .paint import Painter
            except ImportError as error:
                raise gymnasium.error.DependencyNotInstalled(
                    'pictures need pygame-ce: pip install "tileyard[render]"'
                ) from error
            self._painter = Painter()
        return self._painter

    def render(self, state: State) -> Picture:
        if self._mode == "ansi":
            return str(state)
        if self._mode == "rgb_array":
            return self._find_painter().pixels(state, PICTURE_SIZE)
        if self._mode == "human":
            self._find_painter().show(state, PICTURE_SIZE, FRAMES_PER_SECOND)
        else:
            gymnasium.logger.warn("render() needs a render_mode, given when making the environment")
        return None

    def close(self) -> None:
        if self._painter is not None:
            self._painter.close()
            self._painter = None
