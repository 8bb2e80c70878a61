"""Painting the game's own scene, the one that its window shows, with pygame-ce."""

import io
import math
from enum import IntEnum
from typing import NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame.image import load_sized_svg  # The original pygame lacks this.

from . import _native
from ._native import State
from .games import GAMES

_WHITE = 0xFFFFFFFF
_MAX_KEPT = 1024
# pygame draws no smooth edges, so small shapes are drawn this much larger and scaled down.
_SMOOTHING = 3
_MAX_SMOOTHED_AREA = 200 * 200
# pygame draws its built-in font at this fraction of the size asked for.
_BUILT_IN_FONT_SCALE = 0.6875


class Kind(IntEnum):
    RECT = 0
    LINE = 1
    SPRITE = 2
    TEXT = 3
    CLIP = 4


class Shape(NamedTuple):
    """A `ty_shape`; include/tileyard/scene.h explains the fields."""

    kind: int
    box: tuple[float, float, float, float]
    colour: int
    radius: float
    stroke: float
    sprite: int
    angle: float
    flip: bool
    bold: bool
    align: int
    size: float
    text: str

    @property
    def rect(self) -> pygame.Rect:
        """Rounding the edges, not the size, leaves no gaps between tiles."""
        x, y, width, height = self.box
        left, top = round(x), round(y)
        return pygame.Rect(left, top, round(x + width) - left, round(y + height) - top)


def _layer(size: tuple[int, int], colour: pygame.Color) -> tuple[pygame.Surface, int]:
    """A clear surface to draw one shape on, and how much larger than `size` it is."""
    scale = _SMOOTHING if size[0] * size[1] <= _MAX_SMOOTHED_AREA else 1
    layer = pygame.Surface((size[0] * scale, size[1] * scale), pygame.SRCALPHA)
    layer.fill((colour.r, colour.g, colour.b, 0))
    return layer, scale


class Painter:
    """Paints states. It keeps the sprites that it has drawn, so keep it between frames."""

    def __init__(self) -> None:
        self._sprites: dict[tuple[int, tuple[int, int]], pygame.Surface] = {}
        self._window: pygame.Window | None = None
        self._clock = pygame.time.Clock()

    def paint(self, state: State, surface: pygame.Surface) -> None:
        """Fill a surface with the board and its read-outs."""
        pygame.font.init()
        for fields in _native.shapes(state, *surface.get_size()):
            shape = Shape(*fields)
            if shape.kind == Kind.CLIP:
                surface.set_clip(shape.rect or None)
            elif shape.kind == Kind.LINE:
                self._line(surface, shape)
            elif shape.rect.width > 0 and shape.rect.height > 0:
                paint = {Kind.RECT: self._rect, Kind.SPRITE: self._sprite, Kind.TEXT: self._text}
                paint[Kind(shape.kind)](surface, shape)
        surface.set_clip(None)

    def pixels(self, state: State, size: tuple[int, int]) -> NDArray[np.uint8]:
        """The picture as rows of red, green and blue."""
        surface = pygame.Surface(size)
        self.paint(state, surface)
        rows = np.frombuffer(pygame.image.tobytes(surface, "RGB"), np.uint8)
        return rows.reshape(size[1], size[0], 3).copy()

    def show(self, state: State, size: tuple[int, int], frames_per_second: int) -> None:
        """Paint in a window, no faster than the given pace."""
        if self._window is None or not pygame.display.get_init():
            pygame.display.init()
            self._window = pygame.Window(GAMES[state.level.game].title, size, resizable=True)
        pygame.event.pump()
        self.paint(state, self._window.get_surface())
        self._window.flip()
        self._clock.tick(frames_per_second)

    def close(self) -> None:
        if self._window is not None and pygame.display.get_init():
            self._window.destroy()
        self._window = None

    def _rect(self, surface: pygame.Surface, shape: Shape) -> None:
        colour, rect = pygame.Color(shape.colour), shape.rect
        if colour.a == 255 and not shape.radius and not shape.stroke:
            surface.fill(colour, rect.clip(surface.get_rect()))
            return
        layer, scale = _layer(rect.size, colour)
        stroke, radius = math.ceil(shape.stroke * scale), round(shape.radius * scale)
        pygame.draw.rect(layer, colour, layer.get_rect(), stroke, radius)
        surface.blit(pygame.transform.smoothscale(layer, rect.size), rect)

    def _line(self, surface: pygame.Surface, shape: Shape) -> None:
        colour, bounds = pygame.Color(shape.colour), shape.rect
        bounds.normalize()
        bounds.inflate_ip(2 * math.ceil(shape.stroke) + 2, 2 * math.ceil(shape.stroke) + 2)
        layer, scale = _layer(bounds.size, colour)
        start = (pygame.Vector2(shape.box[:2]) - bounds.topleft) * scale
        along, half = pygame.Vector2(shape.box[2:]) * scale, shape.stroke * scale / 2
        if along:
            across, end = along.normalize().rotate(90) * half, start + along
            corners = [start + across, end + across, end - across, start - across]
            pygame.draw.polygon(layer, colour, corners)
        for centre in (start, start + along):
            pygame.draw.circle(layer, colour, centre, half)
        surface.blit(pygame.transform.smoothscale(layer, bounds.size), bounds)

    def _sprite(self, surface: pygame.Surface, shape: Shape) -> None:
        key = (shape.sprite, shape.rect.size)
        if key not in self._sprites:
            if len(self._sprites) >= _MAX_KEPT:
                self._sprites.clear()
            side = 2 * max(shape.rect.size)
            drawn = load_sized_svg(io.BytesIO(_native.sprite(shape.sprite)), (side, side))
            self._sprites[key] = pygame.transform.smoothscale(drawn, shape.rect.size)
        image = self._sprites[key]
        if shape.colour != _WHITE:
            image = image.copy()
            image.fill(pygame.Color(shape.colour), special_flags=pygame.BLEND_RGBA_MULT)
        if shape.flip:
            image = pygame.transform.flip(image, True, False)
        if shape.angle % 90:
            image = pygame.transform.rotozoom(image, -shape.angle, 1)
        elif shape.angle:
            image = pygame.transform.rotate(image, -shape.angle)
        surface.blit(image, image.get_rect(center=shape.rect.center))

    def _text(self, surface: pygame.Surface, shape: Shape) -> None:
        colour, box = pygame.Color(shape.colour), shape.rect
        font = pygame.font.Font(None, max(2, round(shape.size / _BUILT_IN_FONT_SCALE)))
        image = font.render(shape.text, True, colour[:3])
        if image.width > box.width:
            image = pygame.transform.smoothscale(image, (box.width, image.height))
        image.set_alpha(colour.a)
        left = box.left + (box.width - image.width) * shape.align // 2
        surface.blit(image, (left, box.centery - image.height // 2))
