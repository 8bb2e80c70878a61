"""The SVG files keep to what SDL2_image draws, and the code and the sprites match."""

import re
import xml.etree.ElementTree as ET
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
SPRITES = ROOT / "assets/sprites"
FILES = sorted((ROOT / "assets").rglob("*.svg"))

SHAPES = {"path", "rect", "circle", "ellipse", "line", "polyline", "polygon"}
GRADIENTS = {"linearGradient", "radialGradient"}
ELEMENTS = SHAPES | GRADIENTS | {"svg", "g", "defs", "stop"}
IGNORED_ATTRIBUTES = {"clip-path", "mask", "filter", "href", "class", "style"}
GRADIENT_LENGTHS = {"x1", "y1", "x2", "y2", "cx", "cy", "r", "fx", "fy"}
LARGEST_FILE = 4096


def local(name):
    return name.rpartition("}")[2]


def paint_faults(value, gradients):
    reference = re.fullmatch(r"url\(#(.+)\)", value)
    if reference and reference[1] not in gradients:
        yield f"gradient {reference[1]} is not defined before its use"
    if not reference and not re.fullmatch(r"none|#[0-9a-fA-F]{3}([0-9a-fA-F]{3})?", value):
        yield f"colour {value} is not #rrggbb"


def faults(svg):
    """Everything in an SVG text that SDL2_image would silently draw wrong."""
    root = ET.fromstring(svg)
    if not re.fullmatch(r"0 0 \d+ \d+", root.get("viewBox", "")):
        yield "no viewBox from 0 0"
    gradients = set()
    for element in root.iter():
        tag = local(element.tag)
        if tag not in ELEMENTS:
            yield f"element {tag}"
        if tag in GRADIENTS:
            gradients.add(element.get("id"))
        in_fractions = tag in GRADIENTS and element.get("gradientUnits") != "userSpaceOnUse"
        for name, value in element.attrib.items():
            if local(name) in IGNORED_ATTRIBUTES:
                yield f"attribute {local(name)}"
            if name in ("fill", "stroke", "stop-color"):
                yield from paint_faults(value, gradients)
            if in_fractions and name in GRADIENT_LENGTHS and not value.endswith("%"):
                yield f"gradient length {name} is not in percent"


def test_every_picture_keeps_to_what_sdl_draws():
    assert len(FILES) > 50
    found = {path.name: list(faults(path.read_text())) for path in FILES}
    assert {name: wrong for name, wrong in found.items() if wrong} == {}
    assert [path.name for path in FILES if path.stat().st_size > LARGEST_FILE] == []


@pytest.mark.parametrize(
    ("body", "fault"),
    [
        ('<use href="#a"/>', "element use"),
        ("<text>A</text>", "element text"),
        ('<rect clip-path="url(#a)"/>', "attribute clip-path"),
        ('<rect fill="currentColor"/>', "colour currentColor"),
        ('<rect stroke="rgba(0,0,0,.5)"/>', "colour rgba"),
        ('<rect fill="url(#g)"/><linearGradient id="g"/>', "not defined before"),
        ('<linearGradient id="g" x2="1"/>', "not in percent"),
    ],
)
def test_the_lint_catches_each_trap(body, fault):
    assert fault in " ".join(faults(f'<svg viewBox="0 0 8 8">{body}</svg>'))


def test_the_code_names_only_sprites_that_exist_and_uses_them_all():
    sprites = {
        path.relative_to(SPRITES).with_suffix("").as_posix() for path in SPRITES.rglob("*.svg")
    }
    # The menus' icons are named by their file alone.
    sprites = {name for name in sprites if not name.startswith("icons/")}
    folders = "|".join({name.split("/")[0] for name in sprites})
    code = "".join(path.read_text() for path in (ROOT / "src").rglob("*.[ch]"))
    named = set(re.findall(rf'"((?:{folders})/[a-z0-9/-]+)"', code))
    # A name that ends in a dash has a number added to it.
    numbered = {name: re.sub(r"\d+$", "", name) for name in sprites}
    assert named - sprites - set(numbered.values()) == set()
    assert {name for name in sprites if not {name, numbered[name]} & named} == set()
