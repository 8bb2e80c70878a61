"""The scripts that hold the source to its layout find what they should."""

import subprocess
import sys

from conftest import ROOT


def faults(script, folder, sources):
    """The lines that a script prints about a tree with these files under src/."""
    (folder / "src/games").mkdir(parents=True)
    for name, text in sources.items():
        file = folder / "src" / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text)
    command = [sys.executable, ROOT / "scripts" / script, folder]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 1
    return done.stdout.splitlines()


def places(folder, sources):
    return [line.split(": ")[0] for line in faults("check_layers.py", folder, sources)]


def function(name, calls=""):
    return f"void {name}(void) {{\n    {calls}\n}}\n"


def test_the_layer_check_finds_each_kind_of_fault(tmp_path):
    sources = {
        "base/a.c": '#include <unistd.h>\n#include "tileyard/game.h"\nputs(x);\nstrcpy(a, b);\n'
        'ty_one_step();\n/* puts("one") */\n',
        "games/one/a.c": '#include "games/two/two.h"\none_state s;\n',
        "games/two/two.h": "",
    }
    expected = [f"src/base/a.c:{n}" for n in range(1, 6)] + ["src/games/one/a.c:1"]
    assert places(tmp_path, sources) == expected


def test_the_layer_check_keeps_screens_apart_and_above_the_widgets(tmp_path):
    sources = {
        "app/screens/help.c": function("ty_help_open", "ty_go();"),
        "app/screens/play/pause.c": function("ty_pause_open", "ty_help_open();"),
        "app/screens/play/screen.c": function("ty_play_open", "ty_pause_open();"),
        "app/navigation/launch.c": function("ty_go"),
        "app/ui/page.c": '#include "app/navigation/navigation.h"\n',
    }
    assert places(tmp_path, sources) == ["src/app/ui/page.c:1", "src/app/screens/play/pause.c"]


def test_the_layer_check_keeps_the_parts_of_a_course_in_order(tmp_path):
    sources = {
        "course/intake/class.c": '#include "course/store/database.h"\n',
        "course/exercise/mark.c": function("ty_mark", "ty_rate();"),
        "course/tournament/rating.c": function("ty_rate"),
        "course/report/page.c": function("ty_page", "ty_rate(); ty_mark();"),
    }
    assert places(tmp_path, sources) == [
        "src/course/intake/class.c:1",
        "src/course/exercise/mark.c",
    ]


def test_the_layer_check_finds_one_name_for_two_things(tmp_path):
    sources = {
        "base/a.h": "struct ty_box {};\nenum { TY_SIZE = 1 };\nvoid ty_own(void);\n",
        "base/b.h": "enum { TY_SIZE = 2 };\n",
        "base/c.h": "void ty_box(void);\n",
        "base/d.h": "/* struct ty_own { */\n",
    }
    assert places(tmp_path, sources) == ["src/base/b.h", "src/base/c.h"]


def test_the_cycle_check_names_the_files_of_a_cycle_and_no_others(tmp_path):
    sources = {
        "base/a.c": function("ty_a", "ty_b(); ty_d();"),
        "base/b.c": function("ty_b", "use(ty_table);"),
        "base/c.c": "const table ty_table[] = {ty_a};\n",
        "base/d.c": function("ty_d", '/* ty_a */ say("ty_a");'),
    }
    assert faults("check_cycles.py", tmp_path, sources)[1:] == [
        "  src/base/a.c uses ty_b",
        "  src/base/b.c uses ty_table",
        "  src/base/c.c uses ty_a",
    ]


def test_one_file_can_include_every_public_header():
    source = "".join(f'#include "{header}"\n' for header in (ROOT / "include/tileyard").glob("*.h"))
    command = ["cc", "-fsyntax-only", f"-I{ROOT}/include", "-xc", "-"]
    subprocess.run(command, input=source, text=True, check=True)
