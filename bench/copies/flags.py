"""Counts the false and the missed flags on a made-up class, in which it is known who copied.

Usage: python bench/copies/flags.py [PROGRAM [SEEDS]]. Run it with a Python that has the tileyard
package, since one of the students only returns advice("master").
"""

import ast
import itertools
import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
ORIGINALS = ["greedy", "defender", "sniper", "miner", "field", "hunter", "scorer", "escort"]
# One change to each that alters how it plays.
CHANGES = {
    "greedy": ("steps[0]", "steps[0] + '; charge gun'"),
    "defender": ("< 7", "< 4"),
    "sniper": ('key=lambda p: p["lives"]', 'key=lambda p: -p["lives"]'),
    "miner": ("% 3", "% 2"),
    "field": ('"down", "up"', '"up", "down"'),
    "hunter": ('direction = "wait"', "direction = random.choice(options_now[2])"),
    "scorer": ("3 / (1", "1 / (1"),
    "escort": ("squad[0]", "squad[-1]"),
}
ADVICE = """def choose(seen, seat):
    import tileyard
    return tileyard.state_from_observation(seen, options).advice("master", seat)
"""


def reworded(source: str) -> str:
    """With every local variable renamed, the comments gone and the layout changed."""
    tree = ast.parse(source)
    names = [node for node in ast.walk(tree) if isinstance(node, ast.Name)]
    assigned = {node.id for node in names if isinstance(node.ctx, ast.Store)}
    arguments = {node.arg for node in ast.walk(tree) if isinstance(node, ast.arg)}
    for node in names:
        if node.id in assigned - arguments:
            node.id = f"my_{node.id[::-1]}"
    return ast.unparse(tree)


def make_class(starter: str) -> dict[str, str]:
    """A copy's name is its original's, a hyphen, and what was done to it."""
    start, end = starter.index("def choose"), starter.index("def main")
    _, *parts = re.split(r"# --- (\w+)\n", (HERE / "strategies.txt").read_text())
    own = dict(zip(parts[::2], parts[1::2], strict=True)) | {"adviser": ADVICE}
    bots = {name: starter[:start] + text + "\n\n" + starter[end:] for name, text in own.items()}
    for i, name in enumerate(ORIGINALS):
        changed = bots[name].replace(*CHANGES[name])
        assert changed != bots[name]
        bots[f"{name}-changed"] = reworded(changed)
        if i % 2:
            bots[f"{name}-reworded"] = reworded(bots[name])
        else:
            unused = "def unused(a):\n" + "".join(
                f"    a = [a, {{'{name}{n}': a{' * 2' * (n % 5)}}}]\n" for n in range(30)
            )
            bots[f"{name}-padded"] = bots[name].replace("def main", unused + "def main")
    return bots | {"untouched": starter}


def flags_of(program: str, folder: Path, seed: int) -> dict[str, str]:
    common = [program, "tournament", "--db", str(folder / f"{seed}.sqlite")]
    setup = ["ctf", str(folder / "class"), "--gauntlet", "random", "--games", "2", "--no-sandbox"]
    patient = ["--seed", str(2**40 + seed), "--step-ms", "5000", "--runtime", sys.prefix]
    subprocess.run([*common, *setup, *patient, "--plan"], check=True, capture_output=True)
    result = json.loads(subprocess.run([*common, "--json"], check=True, capture_output=True).stdout)
    assert not result["broken"], result["broken"]
    return {row["name"]: row.get("flags", "") for row in result["standings"] if not row["fixed"]}


def report(flags: dict[str, str]) -> None:
    pairs = list(itertools.combinations(sorted(flags), 2))
    copies = {(a, b) for a, b in pairs if a.split("-")[0] == b.split("-")[0]}
    named = {
        name: set(re.findall(r"(?:like|with|as) ([\w-]+)", text)) for name, text in flags.items()
    }
    flagged = {(a, b) for a, b in pairs if b in named[a] or a in named[b]}
    caught = {name for pair in flagged & copies for name in pair}
    unnoticed = [name for name in flags if "-" in name and name not in caught]
    built_in = sorted(name for name, text in flags.items() if "built-in" in text)
    print(
        f"  false: {len(flagged - copies)} of {len(pairs) - len(copies)} honest pairs",
        *flagged - copies,
    )
    print(f"  missed: {len(unnoticed)} of {sum('-' in name for name in flags)} copies", *unnoticed)
    print(f"  flagged for a built-in bot: {', '.join(built_in) or 'nobody'} ({flags['adviser']})")


def main(program: str = "build/tileyard", seeds: str = "3") -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        subprocess.run(
            [program, "bot", "new", "python", "ctf", scratch], check=True, capture_output=True
        )
        bots = make_class((folder / "bot.py").read_text())
        (folder / "class").mkdir()
        for name, source in bots.items():
            (folder / "class" / f"{name}.py").write_text(source)
        for seed in range(int(seeds)):
            print(f"seed {seed}, {len(bots)} submissions")
            report(flags_of(program, folder, seed))


if __name__ == "__main__":
    main(*sys.argv[1:])
