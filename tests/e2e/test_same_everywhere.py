"""The same seeds give the same levels, games and hashes, whatever builds the engine."""

import subprocess

import pytest
from conftest import PROGRAM, ROOT

FLAGS = ["-std=c17", "-ffp-contract=off", '-DTY_VERSION="0"', f"-I{ROOT}/include", f"-I{ROOT}/src"]
# A small game keeps its view beside its rules, so the linker must drop what is never called.
FLAGS += ["-ffunction-sections", "-fdata-sections", "-Wl,--gc-sections"]
DIGEST = ROOT / "tests/digest.c"
WASM = ["--target=wasm32-wasi", "-Wl,--stack-first,-z,stack-size=1048576,--export=digest"]
RUN_WASM = """
const stubs = new Proxy({}, { get: () => () => 0 });
WebAssembly.instantiate(require("fs").readFileSync("digest"), { wasi_snapshot_preview1: stubs })
  .then(({ instance }) => console.log(BigInt.asUintN(64, instance.exports.digest()).toString()));
"""


def output_of(*command, cwd=None):
    return subprocess.run(command, cwd=cwd, check=True, stdout=subprocess.PIPE, text=True).stdout


@pytest.fixture(scope="module")
def sources():
    """The engine and the games, less the folders that only draw them."""
    files = [f for part in ("base", "engine", "games") for f in (ROOT / "src" / part).rglob("*.c")]
    files.append(PROGRAM.parent / "generated/ty_weights_files.c")
    return [f for f in files if f.parent.name != "view" and not f.name.startswith("edit")]


@pytest.mark.parametrize("build", ["gcc -O0", "gcc -O3", "clang -O0", "clang -O3", "wasm -O2"])
def test_a_build_agrees_with_the_sanitized_one(sources, tmp_path, build):
    compiler, level = build.split()
    command = ["clang", *WASM] if compiler == "wasm" else [compiler]
    output_of(*command, level, *FLAGS, DIGEST, *sources, "-lm", "-o", tmp_path / "digest")
    runner = ["node", "-e", RUN_WASM] if compiler == "wasm" else ["./digest"]
    expected = output_of(PROGRAM.with_name("digest"))
    assert int(expected) != 0
    assert output_of(*runner, cwd=tmp_path) == expected
