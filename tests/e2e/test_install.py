"""What `cmake --install` and the Debian package give, used away from the checkout."""

import os
import re
import subprocess

from conftest import ROOT

BUILD = ROOT / "build"
USER_PROGRAM = re.search(
    r"```c\n(.*?)```", (ROOT / "docs/contributors/library.md").read_text(), re.DOTALL
)[1]


def output_of(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout + done.stderr


def check_the_library(prefix, folder):
    (folder / "main.c").write_text(USER_PROGRAM)
    library = next(prefix.rglob("libtileyard.so"))
    symbols = output_of("nm", "-D", "--defined-only", "--format=just-symbols", library).split()
    archive = output_of("nm", "-g", "--defined-only", "-A", library.with_suffix(".a")).splitlines()
    assert "ty_match_play" in symbols
    assert [
        name for name in symbols + [row.split()[-1] for row in archive] if name[:3] != "ty_"
    ] == []

    found = {
        "PKG_CONFIG_PATH": str(library.parent / "pkgconfig"),
        "LD_LIBRARY_PATH": str(library.parent),
    }
    build = "cc -std=c17 -Wall -Werror main.c $(pkg-config --cflags --libs tileyard) && ./a.out"
    assert "won" in output_of(build, shell=True, cwd=folder, env=os.environ | found)
    for header in (prefix / "include/tileyard").iterdir():
        output_of("cc", "-std=c17", "-fsyntax-only", f"-I{prefix}/include", "-xc", header)

    (folder / "CMakeLists.txt").write_text(
        "cmake_minimum_required(VERSION 3.21)\nproject(user C)\nfind_package(tileyard 1 REQUIRED)\n"
        "add_executable(user main.c)\ntarget_link_libraries(user tileyard::tileyard)\n"
    )
    output_of("cmake", "-S", folder, "-B", folder / "b", f"-DCMAKE_PREFIX_PATH={prefix}")
    output_of("cmake", "--build", folder / "b")
    assert "won" in output_of(folder / "b/user")


def check_the_shell_and_desktop_files(share):
    page = output_of("groff", "-man", "-ww", "-Tascii", "-P-cbou", share / "man/man6/tileyard.6")
    assert "tileyard tournament GAME DIR" in page
    assert "warning" not in page

    def complete(*words):
        script = 'source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); '
        script += '_tileyard tileyard "${@: -1}" "${@: -2:1}"; echo "${COMPREPLY[@]}"'
        file = share / "bash-completion/completions/tileyard"
        return output_of("bash", "-c", script, file, "tileyard", *words).split()

    assert complete("sol") == ["solve"]
    assert complete("play", "p") == ["pipes"]
    assert complete("play", "maze", "--u") == ["--ui"]
    assert complete("play", "maze", "--ui", "") == ["window", "terminal", "browser"]
    zsh = 'compadd() { print -- $@ }; words=(tileyard play ""); CURRENT=3; source $0'
    assert "botmod" in output_of("zsh", "-fc", zsh, share / "zsh/site-functions/_tileyard")

    assert output_of("desktop-file-validate", share / "applications/tileyard.desktop") == ""
    assert (share / "icons/hicolor/scalable/apps/tileyard.svg").exists()
    assert "SIL Open Font License" in (share / "doc/tileyard/licences/Inter.txt").read_text()


def check_the_program_without_the_checkout(tileyard, prefix):
    """An empty folder is mounted over the checkout."""
    script = """set -e
        tileyard list; tileyard generate ctf -o a.level; tileyard convert a.level -o a.tmx
        tileyard solve botmod | tileyard run botmod --script - --record a.replay
        tileyard replay a.replay --verify; tileyard render a.replay -o a.png
        tileyard bot new c ctf class/one; tileyard bot new python ctf class/two
        tileyard bot check ctf class/one; tileyard match ctf class/two rookie
        tileyard tournament ctf class --db a.db --games 2 --report site --no-sandbox"""
    env = tileyard.env | {"PATH": f"{prefix}/bin:{os.environ['PATH']}"}
    hidden = ["bwrap", "--dev-bind", "/", "/", "--tmpfs", ROOT]
    output_of(*hidden, "sh", "-c", script, cwd=tileyard.folder, env=env)
    assert (tileyard.folder / "site/index.html").exists()


# One test, because installing and packaging both write into the build tree.
def test_an_installation_and_a_package_are_complete(tileyard, tmp_path):
    prefix = tmp_path / "prefix"
    output_of("cmake", "--install", BUILD, "--prefix", prefix)
    check_the_library(prefix, tmp_path)
    check_the_shell_and_desktop_files(prefix / "share")
    check_the_program_without_the_checkout(tileyard, prefix)

    output_of("cpack", "-B", tmp_path / "deb", cwd=BUILD)
    package = next((tmp_path / "deb").glob("tileyard_*.deb"))
    assert "libsdl2-2.0-0" in output_of("dpkg-deb", "--field", package, "Depends")
    contents = output_of("dpkg-deb", "--contents", package)
    for path in ["bin/tileyard", "man6/tileyard.6", "tileyard.pc", "tileyard/game.h", "copyright"]:
        assert path in contents
