"""Holds each folder of the C source to the layout in docs/contributors/architecture.md."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

from check_cycles import dependencies

ROOT = Path(__file__).resolve().parents[1]

PORTABLE = ["base", "engine", "scene", "games", "registry", "app"]
LAYERS = [*PORTABLE, "system", "formats", "runner", "course", "net", "platform", "cli"]

# The parts of src/app, from the bottom up. Its loose files are below them all, but for the two that
# run the whole.
APP_PARTS = ["ui", "store", "play", "room", "navigation", "screens"]
APP_TOP = ["app/app.c", "app/input.c"]

# The parts of src/course, from the bottom up. Two of one rank don't use each other.
COURSE_RANKS = {"intake": 0, "roster": 0, "store": 1, "tournament": 2, "exercise": 2, "report": 3}

# The folder that each public header belongs to; the others are the engine's.
PUBLIC_HEADERS = {
    **dict.fromkeys(["error", "text", "grid", "random", "json"], "base"),
    **dict.fromkeys(["scene", "view", "board", "easel", "edit"], "scene"),
    **dict.fromkeys(["registry", "tileyard"], "registry"),
}

PORTABLE_HEADERS = re.compile(
    r"(assert|ctype|float|inttypes|limits|math|std(align|arg|bool|def|int|io|lib)|string|.mmintrin)"
)
BANNED = re.compile(r"\b(strcpy|strcat|strncpy|strtok|v?sprintf|gets|atoi|atol|system)\(")
IMPURE = re.compile(
    r"(?<![.>\w])(v?f?printf|f?puts|putchar|fopen|fread|fwrite|exit|abort|getenv|s?rand|time|clock)\("
)
INCLUDE = re.compile(r'\s*#\s*include\s*([<"])(.+)[>"]')
DEFINITION = re.compile(
    r"(?:struct|enum) (ty_\w+) \{|^\w[\w *]*?\b(ty_\w+)\(|\b(TY_\w+) = ", re.MULTILINE
)
COMMENT = re.compile(r"/\*.*?\*/|//[^\n]*", re.DOTALL)
STRING = re.compile(r'"(\\.|[^"\\\n])*"')


def layer_of(path: str) -> str:
    """The layer of a path as it is written in an #include."""
    folder, _, rest = path.partition("/")
    return PUBLIC_HEADERS.get(Path(rest).stem, "engine") if folder == "tileyard" else folder


def game_of(path: str) -> str | None:
    parts = path.split("/")
    return parts[1] if parts[0] == "games" and len(parts) > 2 else None


def app_rank(path: str) -> int:
    part = path.split("/")[1]
    if path in APP_TOP:
        return len(APP_PARTS)
    return APP_PARTS.index(part) if part in APP_PARTS else -1


def screen_of(path: str) -> str | None:
    """A screen is a file or a folder in app/screens, other than the list of them all."""
    if not path.startswith("app/screens/") or path == "app/screens/screens.h":
        return None
    return Path(path.split("/")[2]).stem


def app_fault(path: str, used: str) -> str | None:
    if app_rank(used) > app_rank(path):
        return f"{used} is in a higher part of the app"
    if screen_of(path) and screen_of(used) not in (None, screen_of(path)):
        return f"{used} is another screen; reach it through app/navigation"
    return None


def course_fault(path: str, used: str) -> str | None:
    part, used_part = path.split("/")[1], used.split("/")[1]
    if part not in COURSE_RANKS:
        return f"{part} is not one of the parts of course"
    if part != used_part and COURSE_RANKS.get(used_part, 0) >= COURSE_RANKS[part]:
        return f"{used} is not in a lower part of course"
    return None


def use_fault(path: str, used: str) -> str | None:
    """What is wrong with a file including or calling another of the same layer."""
    if layer_of(path) == layer_of(used) == "app":
        return app_fault(path, used)
    if layer_of(path) == layer_of(used) == "course":
        return course_fault(path, used)
    return None


def include_fault(path: str, bracket: str, header: str) -> str | None:
    layer = layer_of(path)
    if bracket == "<":
        allowed = layer not in PORTABLE or PORTABLE_HEADERS.fullmatch(header.removesuffix(".h"))
        return None if allowed else f"{layer} may use only the C library, not <{header}>"
    used = layer_of(header)
    if used in LAYERS and LAYERS.index(used) > LAYERS.index(layer):
        return f"{layer} comes before {used}, so it may not include {header}"
    if game_of(header) not in (None, game_of(path)):
        return f"{header} is for its own game alone"
    return use_fault(path, header)


def faults_in(path: str, text: str, games: list[str]) -> Iterator[tuple[int, str]]:
    """Yield the line and the description of each fault in one file."""
    layer = layer_of(path)
    if layer not in LAYERS:
        yield 1, f"{layer} is not one of the layers"
        return
    others = "|".join(game for game in games if game != game_of(path))
    # Help texts show games by name, so the commands' strings are let off.
    naming = re.compile(rf'\b(?i:ty_)?(?i:{others})_\w|"({others})"')
    code = COMMENT.sub(lambda comment: "\n" * comment.group().count("\n"), text)
    for number, line in enumerate(code.split("\n"), start=1):
        bare = STRING.sub('""', line)
        if (found := INCLUDE.match(line)) and (fault := include_fault(path, found[1], found[2])):
            yield number, fault
        if found := BANNED.search(bare):
            yield number, f"{found[1]} is easy to misuse; see tileyard/text.h"
        if layer in PORTABLE and (found := IMPURE.search(bare)):
            yield number, f"{layer} may not call {found[1]}"
        if layer != "registry" and (found := naming.search(line)):
            yield number, f"{found[0]} names a game outside its folder"


def names_defined_twice(root: Path) -> Iterator[str]:
    """A type, constant or function that two headers give different meanings."""
    first_seen: dict[str, Path] = {}
    for file in sorted([*(root / "include").rglob("*.h"), *(root / "src").rglob("*.h")]):
        code = COMMENT.sub("", file.read_text())
        for name in sorted({"".join(groups) for groups in DEFINITION.findall(code)}):
            if (other := first_seen.setdefault(name, file)) != file:
                yield f"{file.relative_to(root)}: {name} is also in {other.relative_to(root)}"


def main(root: Path) -> int:
    games = [folder.name for folder in (root / "src/games").iterdir() if folder.is_dir()]
    count = 0
    for top in (root / "include", root / "src"):
        for file in sorted(top.rglob("*.[ch]")):
            for line, fault in faults_in(file.relative_to(top).as_posix(), file.read_text(), games):
                print(f"{file.relative_to(root)}:{line}: {fault}")
                count += 1
    for fault in names_defined_twice(root):
        print(fault)
        count += 1
    for path, uses in dependencies(root).items():
        for used, name in uses.items():
            if misuse := use_fault(path.removeprefix("src/"), used.removeprefix("src/")):
                print(f"{path}: it uses {name}, but {misuse}")
                count += 1
    return 1 if count else 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]) if len(sys.argv) > 1 else ROOT))
