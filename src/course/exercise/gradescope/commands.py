"""The shell commands that build and run a submission."""

from __future__ import annotations

import os
import re
import shlex
from dataclasses import dataclass
from pathlib import Path

from main_file import COMPILED, SubmissionError, is_set_apart
from project import Project


@dataclass
class Plan:
    folder: Path  # to run the commands in
    build: str
    run: str
    origin: str  # the file that decided them, to tell the student
    tool: str = ""  # that the machine must have


def python_command(project: Project) -> str:
    path = project.top / project.main.path
    root = path.parent.parent  # above the outermost package
    while (root / "__init__.py").is_file():
        root = root.parent
    folder = project.top / project.folder
    search = ":".join(os.path.relpath(place, folder) for place in (path.parent, root, folder))
    module = ".".join(path.relative_to(root).with_suffix("").parts)
    is_relative = project.main.has(r"^\s*from\s+\.")
    start = f"-m {shlex.quote(module)}" if is_relative else project.word(project.main.path)
    return f"env PYTHONPATH={shlex.quote(search)} python3 {start}"


def c_build(project: Project, compiler: str) -> str:
    main = project.main
    parts = [
        part for part in project.parts() if part is main or not part.starts or not part.language
    ]
    included = re.findall(r'include\s*"(?:[^"]*/)?([^"]+)"', "".join(part.code for part in parts))
    words = [compiler, "-O2 -I. -Iinclude -o .game"]
    recipes = [project.top / project.folder / name for name in ("Makefile", "CMakeLists.txt")]
    recipe = b"".join(path.read_bytes() for path in recipes if path.is_file())
    if main.language == "c++" and re.search(rb"\+\+2|CXX_STANDARD 2|cxx_std_2", recipe):
        words.append("-std=gnu++20")
    for part in parts:
        if not part.language:
            words += [f"-idirafter {project.word(folder)}" for folder in part.path.parents]
        elif part is main or (
            part.language in ("c", main.language) and part.path.name not in included
        ):
            words.append(f"-x {part.language} {project.word(part.path)}")
    return " ".join([*dict.fromkeys(words), "-lm -pthread"])


def java_commands(project: Project) -> tuple[str, str]:
    main, paths = project.main, []
    for part in project.parts():
        is_test = part.has(r"\bimport\s+(static\s+)?org\.(junit|testng)")
        if part is main or (part.language == "java" and not is_test and part.name != "module-info"):
            # javac wants a public class in a file of its name, and browsers rename files.
            public = re.search(
                r"(?m)^public\s+(?:\w+\s+)*?(?:class|enum|interface) (\w+)", part.code
            )
            path = part.path.with_name(f"{public[1] if public else part.path.stem}.java")
            text = (project.top / part.path).read_text(encoding="utf-8-sig", errors="replace")
            (project.top / path).write_text(text, encoding="utf-8")
            paths.append(project.word(path))
    jars = [path for path in project.files if path.suffix == ".jar" and not is_set_apart(path)]
    search = ":".join([".classes", *map(project.word, jars), ".:src:src/main/resources"])
    before_main = main.code.partition("void main")[0]
    name = [main.path.stem, *re.findall(r"(?m)^(?:\w+ )*class\s+(\w+)", before_main)][-1]
    package = re.search(r"(?m)^\s*package\s+([\w.]+)", main.code)
    start = shlex.quote(f"{package[1]}.{name}" if package else name)
    return (
        f"javac -encoding UTF-8 -d .classes -cp {search} {' '.join(paths)}",
        f"java -XX:+UseSerialGC -XX:-UsePerfData -cp {search} {start}",
    )


def plan_project(project: Project) -> Plan:
    main, folder = project.main, project.top / project.folder
    build = ""
    if main.language == "python":
        tool, run = "python3", python_command(project)
    elif main.language == "java":
        tool, (build, run) = "javac", java_commands(project)
    elif main.language in COMPILED:
        tool = "cc" if main.language == "c" else "c++"
        build, run = c_build(project, tool), "./.game"
    else:
        tool = "node" if main.language == "js" else "bash"
        run = f"{tool} {project.word(main.path)}"
        # Only Node 22 and later see for themselves that a .js file is a module.
        if main.has(r"^import\b(?! *\()") and not (folder / "package.json").exists():
            (folder / "package.json").write_text('{"type": "module"}\n', encoding="utf-8")
    return Plan(folder, build, f"exec {run}", str(main.path), tool)


def plan_for(top: Path) -> Plan:
    """It may change files, so give it a copy of the submission."""
    everything = sorted(path for path in top.rglob("*") if path.is_file() and not path.is_symlink())
    environments = [path.parent for path in everything if path.name == "pyvenv.cfg"]
    left_out = {home / part for home in environments for part in ("bin", "Scripts", "lib", "Lib")}
    files = [
        path
        for path in everything
        if "node_modules" not in path.relative_to(top).parts and left_out.isdisjoint(path.parents)
    ]
    for path in files:
        content = path.read_bytes()
        if path.suffix == ".sh" or content.startswith(b"#!"):
            path.write_bytes(content.replace(b"\r\n", b"\n"))
            path.chmod(0o755)
    manifests = [path for path in files if path.name.lower() in ("bot.conf", "bot.conf.txt")]
    named = None
    if manifests:
        manifest = min(manifests, key=lambda path: len(path.parts))
        text = manifest.read_text(encoding="utf-8-sig", errors="replace")
        keys = dict(re.findall(r"(?m)^\s*(main|build|run)\s*:[ \t]*(.+?)\s*$", text))
        if "run" in keys:
            origin = str(manifest.relative_to(top))
            return Plan(manifest.parent, keys.get("build", ""), keys["run"], origin)
        if "main" not in keys:
            raise SubmissionError('bot.conf needs a line such as "main: game.py".')
        top, named = manifest.parent, Path(keys["main"].replace("\\", "/"))
    inside = [path.relative_to(top) for path in files if top in path.parents]
    return plan_project(Project(top, inside, named))
