"""The wheels, an install from source, Linux on Arm and macOS. See `make test-ports`."""

import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from conftest import GAMES, ROOT
from same_bytes import check_against_native

QEMU = ["qemu-aarch64", "-L", "/usr/aarch64-linux-gnu"]
PIP = [sys.executable, "-m", "pip"]
INSTALLED = ROOT / "tests/ports/installed.py"


def output_of(*command, **how):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, **how).stdout


def wheel_for(platform):
    (wheel,) = (ROOT / "build/wheels").glob(f"*{platform}*.whl")
    return wheel


@pytest.mark.parametrize("platform", ["manylinux", "win_amd64"])
def test_a_wheel_is_small_and_has_the_program_itself_and_its_licences(platform):
    assert wheel_for(platform).stat().st_size < 15e6
    with zipfile.ZipFile(wheel_for(platform)) as wheel:
        (command,) = (name for name in wheel.namelist() if ".data/scripts/tileyard" in name)
        assert wheel.read(command).startswith((b"\x7fELF", b"MZ"))
        licences = {Path(name).stem for name in wheel.namelist() if "/licenses/" in name}
    assert {"Tileyard", "Inter", "libuv1", "libarchive", "libcsv", "LGPL-2.1"} <= licences
    assert {"libsdl2", "freetype", "mbedtls", "Apache-2.0"} <= licences


def test_the_linux_wheel_works_where_there_is_only_python():
    root = Path(os.environ["BARE_DEBIAN"])
    assert not (root / "usr/bin/cc").exists() and not list(root.glob("usr/lib/*/libuv*"))
    shutil.rmtree(root / "trial", ignore_errors=True)
    output_of(*PIP, "download", "-q", "-d", root / "trial", "pip", wheel_for("manylinux"))
    shutil.copy(INSTALLED, root / "trial")
    script = """set -e; cd /trial; python3 -m venv --without-pip venv
        venv/bin/python "$(ls pip-*.whl)/pip" install -q --no-index --find-links . tileyard
        venv/bin/python installed.py"""
    inside = ["bwrap", "--bind", root, "/", "--proc", "/proc", "--dev", "/dev", "--unshare-net"]
    env = {"PATH": "/usr/bin:/bin", "HOME": "/trial", "LANG": "C.UTF-8"}
    assert "the wheel works" in output_of(*inside, "sh", "-c", script, env=env)


def test_the_windows_wheel_works_under_wine(tmp_path):
    wanted = ["--platform", "win_amd64", "--only-binary", ":all:", "pip", wheel_for("win_amd64")]
    output_of(*PIP, "download", "-q", "-d", tmp_path, *wanted)
    how = {"cwd": tmp_path, "input": "", "stderr": subprocess.STDOUT}
    output_of(
        "wine",
        f"{os.environ['WINDOWS_PYTHON']}/python.exe",
        "-m",
        "venv",
        "--without-pip",
        "my venv",
        **how,
    )
    python = ["wine", "my venv/Scripts/python.exe"]
    pip = f"{next(tmp_path.glob('pip-*.whl')).name}/pip"
    output_of(
        *python,
        pip,
        "install",
        "-q",
        "--no-compile",
        "--no-index",
        "--find-links",
        ".",
        "tileyard",
        **how,
    )
    # NumPy calls functions that Wine's C library lacks, so it gets the one that came with Python.
    env = os.environ | {"WINEDLLOVERRIDES": os.environ["WINEDLLOVERRIDES"] + ";ucrtbase=n,b"}
    assert "the wheel works" in output_of(*python, INSTALLED, env=env, **how)


def test_a_c_compiler_is_enough_for_the_package_and_a_smaller_command(tmp_path):
    """pkg-config finds no library, and CMake no other tool, as on a machine that lacks them."""
    hidden = "-DCMAKE_DISABLE_FIND_PACKAGE_PkgConfig=ON -DTILEYARD_WASM_CC=false"
    hidden += " -DCMAKE_C_FLAGS_RELEASE=-O0"
    install = ["install", "-q", "--no-deps", "--target", tmp_path, f"git+file://{ROOT}"]
    output_of(*PIP, *install, env=os.environ | {"CMAKE_ARGS": hidden})
    program = tmp_path / "bin/tileyard"
    assert "can't run your own bots" in output_of(program, "doctor")
    assert "rookie" in output_of(program, "match", "ctf", "rookie", "random", "--games", "1")
    output_of(
        sys.executable, "-c", "import tileyard; tileyard.GameEnv('maze').reset()", cwd=tmp_path
    )


def test_arm_has_the_same_digest():
    expected = output_of(ROOT / "build/sanitize/digest")
    assert output_of(*QEMU, ROOT / "build/linux-arm64/digest") == expected != "0\n"


@pytest.mark.parametrize("game", GAMES)
def test_arm_makes_the_same_levels_replays_and_cases(game, tmp_path):
    check_against_native([*QEMU, ROOT / "build/linux-arm64/tileyard"], game, tmp_path)


def test_arm_referees_an_outside_bot(tileyard):
    arm = [*QEMU, ROOT / "build/linux-arm64/tileyard"]
    how = {"cwd": tileyard.folder, "env": tileyard.env}
    output_of(*arm, "bot", "new", "python", "ctf", "bot", **how)
    assert "OK:" in output_of(*arm, "bot", "check", "ctf", "bot", "--step-ms", "20000", **how)


@pytest.mark.parametrize("processor", ["arm64", "x86_64"])
def test_the_macos_program_is_linked(processor):
    program = ROOT / f"build/macos-{processor}/tileyard"
    assert f"Mach-O 64-bit {processor} executable" in output_of("file", program)
