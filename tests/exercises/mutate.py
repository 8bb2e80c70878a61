"""Changes each solution in every small way that this script knows, and shows what isn't caught.

Usage: python3 tests/exercises/mutate.py build/tileyard [GAME...]

A mutant counts as caught only if the aimed cases catch it on every seed tried, and so without luck.
One that survives must be in survivors.txt, under the reason why it is still a right program.
"""

import ast
import copy
import itertools
import sys
from collections import Counter

from trial import SOLUTIONS, Suite, first_failed, load, source_of

GAMES = ["maze", "botmod", "ctf", "pipes"]
SEEDS = range(1, 17)
SWAPS = {
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.Eq],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.Eq],
    ast.Eq: [ast.NotEq, ast.GtE, ast.LtE],
    ast.NotEq: [ast.Eq],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
    ast.Is: [ast.IsNot],
    ast.IsNot: [ast.Is],
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mod: [ast.FloorDiv],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
}
CALLS = {"min": "max", "max": "min", "any": "all", "abs": "int"}
SIMPLE_STATEMENTS = (ast.Assign, ast.AugAssign, ast.Expr, ast.Return, ast.Continue)


def changed(node, **fields):
    node = copy.copy(node)
    vars(node).update(fields)
    return node


def is_step(node):
    """Whether a statement is a loop, a call or an `if` that does something besides returning."""
    if isinstance(node, ast.If):
        return not isinstance(node.body[-1], ast.Return)
    return isinstance(node, ast.For | ast.Expr)


def with_steps_swapped(function):
    body = function.body
    for i, (first, second) in enumerate(itertools.pairwise(body)):
        if is_step(first) and is_step(second) and function.name != "fields":
            swapped = [*body[:i], second, first, *body[i + 2 :]]
            yield changed(function, body=swapped, note=f"{first_line(second)} comes sooner")


def variants(node):
    """Each node that could stand in this one's place."""
    if isinstance(node, ast.Compare):
        for i, op in enumerate(node.ops):
            for other in SWAPS[type(op)]:
                yield changed(node, ops=[*node.ops[:i], other(), *node.ops[i + 1 :]])
    if isinstance(node, ast.BinOp | ast.AugAssign | ast.BoolOp):
        yield from (changed(node, op=other()) for other in SWAPS.get(type(node.op), []))
    if isinstance(node, ast.BoolOp):
        for i in range(len(node.values)):
            rest = node.values[:i] + node.values[i + 1 :]
            yield changed(node, values=rest) if len(rest) > 1 else rest[0]
    if isinstance(node, ast.UnaryOp):
        yield node.operand
    if isinstance(node, ast.Constant) and isinstance(node.value, bool):
        yield ast.Constant(not node.value)
    elif isinstance(node, ast.Constant) and isinstance(node.value, int):
        yield from (ast.Constant(node.value + change) for change in (1, -1))
    if isinstance(node, ast.Name) and node.id in CALLS:
        yield changed(node, id=CALLS[node.id])
    if isinstance(node, ast.If | ast.IfExp):
        yield from (changed(node, test=ast.Constant(value)) for value in (True, False))
    if isinstance(node, ast.For):
        yield changed(node, body=[*node.body, ast.Break()], note=f"{first_line(node)} once")
        backwards = ast.parse(f"list({ast.unparse(node.iter)})[::-1]").body[0].value
        yield changed(node, iter=backwards, note=f"{first_line(node)} backwards")
    if isinstance(node, ast.FunctionDef):
        yield from with_steps_swapped(node)
    if isinstance(node, ast.AugAssign):
        yield ast.Assign([node.target], node.value, lineno=0)
    if isinstance(node, SIMPLE_STATEMENTS):
        yield ast.Pass()


def first_line(node):
    return getattr(node, "note", ast.unparse(node).split("\n")[0])


def mutants_within(parent, function="", statement=None):
    """Yield each mutant's description, while the tree is changed into that mutant."""
    for field, value in ast.iter_fields(parent):
        children = value if isinstance(value, list) else [value]
        for i, child in enumerate(children):
            if not isinstance(child, ast.AST):
                continue
            name = child.name if isinstance(child, ast.FunctionDef) else function
            around = child if isinstance(child, ast.stmt) else statement
            for variant in [*variants(child), child]:
                children[i] = variant
                if not isinstance(value, list):
                    setattr(parent, field, variant)
                if isinstance(variant, ast.Pass):
                    yield f"{name}: without {first_line(child)}"
                elif variant is not child:
                    yield f"{name}: {first_line(variant if around is child else around)}"
            yield from mutants_within(child, name, around)


def is_always_caught(suites, answer):
    hint = 0
    for suite in suites:
        failed = first_failed([suite.aimed[hint], *suite.aimed], answer)
        if not failed:
            return False
        hint = suite.aimed.index(failed)
    return True


def mutate(tileyard, game):
    suites = [Suite(tileyard, game, seed) for seed in SEEDS]
    tree = ast.parse(source_of(game))
    del tree.body[0], tree.body[-1]  # the docstring, and what only a whole program runs
    total, survived = 0, Counter()
    for description in mutants_within(tree):
        total += 1
        try:
            answer = load(ast.fix_missing_locations(tree))
        except Exception:
            continue
        if not is_always_caught(suites, answer):
            survived[description] += 1
    listed = (SOLUTIONS.parent / "survivors.txt").read_text().splitlines()
    known = Counter(line.partition(" ")[2] for line in listed if line.startswith(f"{game} "))
    for description in (survived - known).elements():
        print(f"  survives: {game} {description}")
    for description in known - survived:
        print(f"  is listed, but doesn't survive: {description}")
    print(f"{game}: {total} mutants, {total - survived.total()} caught on every seed", flush=True)
    return survived == known


if __name__ == "__main__":
    outcomes = [mutate(sys.argv[1], game) for game in sys.argv[2:] or GAMES]
    sys.exit(0 if all(outcomes) else 1)
