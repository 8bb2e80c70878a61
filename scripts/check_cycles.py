"""Finds C files that depend on one another in a circle, through the names that they export."""

import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]

NOT_CODE = re.compile(r"""/\*.*?\*/|//[^\n]*|"(\\.|[^"\\\n])*"|'(\\.|[^'\\\n])*'""", re.DOTALL)
# The code is formatted, so whatever is defined outside a function starts in the first column.
DEFINITION = re.compile(
    r"^(?!static|extern|typedef)\w[^(=;{\n]*?\b(ty_\w+)(?:\([^;{]*\) \{|(?:\[\w*\])* =)",
    re.MULTILINE,
)
NAME = re.compile(r"\bty_\w+")

Graph = dict[str, dict[str, str]]  # for each file, the files that it uses, with a name from each


def dependencies(root: Path) -> Graph:
    code = {
        file.relative_to(root).as_posix(): NOT_CODE.sub("", file.read_text())
        for file in sorted((root / "src").rglob("*.c"))
    }
    homes = {name: file for file, text in code.items() for name in DEFINITION.findall(text)}
    graph: Graph = {}
    for file, text in code.items():
        used = set(NAME.findall(text)) - set(DEFINITION.findall(text))
        graph[file] = {homes[name]: name for name in sorted(used) if name in homes}
    return graph


def reachable(graph: Graph, start: str) -> set[str]:
    seen: set[str] = set()
    waiting = [start]
    while waiting:
        fresh = graph[waiting.pop()].keys() - seen
        seen |= fresh
        waiting += fresh
    return seen


def main(root: Path) -> int:
    graph = dependencies(root)
    reach = {file: reachable(graph, file) for file in graph}
    cycles = {
        tuple(sorted(other for other in reach[file] if file in reach[other]))
        for file in graph
        if file in reach[file]
    }
    for cycle in sorted(cycles):
        print(f"These {len(cycle)} files depend on one another:")
        for file in cycle:
            uses = [name for other, name in graph[file].items() if other in cycle]
            print(f"  {file} uses {', '.join(uses)}")
    return 1 if cycles else 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]) if len(sys.argv) > 1 else ROOT))
