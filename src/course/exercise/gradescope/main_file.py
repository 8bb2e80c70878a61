"""Which of a submission's files starts the program.

Tileyard is not installed on Gradescope. So this file, project.py and commands.py follow
src/runner/project, and a test runs the same layouts through both.
"""

from __future__ import annotations

import re
from pathlib import Path

LANGUAGES = {
    **dict.fromkeys([".js", ".mjs", ".cjs"], "js"),
    **dict.fromkeys([".cpp", ".cc", ".cxx"], "c++"),
    **{".py": "python", ".c": "c", ".java": "java", ".sh": "shell"},
}
COMPILED, HEADERS = ("c", "c++", "java"), (".h", ".hpp")
MAIN_NAMES = ["index", "__main__", "main", "bot"]  # the last ranks highest
SPARE_WORDS = "old|older|previous|backups?|bak|copy|orig|archived?|unused|deprecated|tests?|spec"
SPARE_FOLDERS = "target|build|out|dist|cmakefiles|examples?"
NEWER_WORDS = "new|newer|latest|current|final"
STRING = r""""(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"""
READS_INPUT = (
    r"\b(stdin|cin|fileinput|STDIN_FILENO|System\.in)\b|\b(input|scanf|getchar) *\("
    r"|\b(open|read|readSync|readFileSync) *\( *0"
)


class SubmissionError(Exception):
    """The student's own fault. Any other exception is the machine's, and leaves no mark."""


def has_word(path: Path, words: str) -> bool:
    found = re.findall(r"[A-Z]+[a-z]*|[a-z]+", str(path))
    return any(re.fullmatch(words, word.lower()) for word in found)


def is_set_apart(path: Path) -> bool:
    """Tests, old versions and a build's outputs."""
    in_spare_folder = any(re.fullmatch(SPARE_FOLDERS, part.lower()) for part in path.parts[:-1])
    is_numbered_copy = bool(re.search(r".\(\d\d?\)$", path.stem))
    return in_spare_folder or is_numbered_copy or has_word(path, SPARE_WORDS)


class Source:
    def __init__(self, top: Path, path: Path) -> None:
        self.path = path  # from the top
        self.language = LANGUAGES.get(path.suffix.lower(), "")
        text = (top / path).read_text(encoding="utf-8-sig", errors="replace")
        has_hashes = self.language in ("python", "shell")
        comment = r'#.*|"""[\s\S]*?"""' if has_hashes else r"//.*|/\*[\s\S]*?\*/"
        self.code = re.sub(f"{comment}|({STRING})", lambda found: found[1] or " ", text)
        self.name_rank = 1 + MAIN_NAMES.index(self.name) if self.name in MAIN_NAMES else 0
        self.reads = self.has(r"\bread\b" if self.language == "shell" else READS_INPUT)
        self.talks = self.reads  # or imports a file that does
        self.is_imported = False
        lines = re.findall(r"\b(?:import|from|require)\b(.*)", self.code)
        self.imported = set() if self.language in COMPILED else set(re.findall(r"\w+", str(lines)))
        self.starts = self.starts_something()

    @property
    def name(self) -> str:
        return self.path.stem.lower()

    def has(self, pattern: str) -> bool:
        return bool(re.search(pattern, self.code, re.MULTILINE))

    def starts_something(self) -> bool:
        if self.language in COMPILED:
            always = re.sub(r"#\s*if(def)?\b[\s\S]*?#\s*endif", "", self.code)
            return bool(re.search(r"(?m)(^|\b(int|void|auto|signed)\s+)main\s*\(", always))
        if self.name_rank and self.name != "bot":
            return True
        if self.language == "js":
            return not self.has(r"\bexports?\b") or self.has(r"require\.main|import\.meta")
        return self.language != "python" or self.has(r"^(if|for|while|try|with|raise)\b|^\w+[(.]")

    def imports(self, other: Source) -> bool:
        is_kin = other is not self and other.language == self.language
        return is_kin and other.path.stem in self.imported

    def merits(self) -> tuple[int, ...]:
        """What speaks for it as the main file, the weightiest first."""
        is_compiled, is_spare = self.language in COMPILED, is_set_apart(self.path)
        is_helper = not self.starts if is_compiled else self.is_imported and not self.talks
        rank = 0 if is_helper else self.name_rank
        launches = (
            str(self.path) in ("run.sh", "start.sh")
            and self.has(r"\b(python3|node)\b")
            and not self.has(r"\b(tileyard|pip3?|activate|npm|mvn|gradle|javac|make)\b")
        )
        shows_signs = self.starts if is_compiled else rank > 0 or launches or self.talks
        return (
            *(shows_signs and not is_spare, shows_signs and self.starts, rank > 0, launches),
            *(self.talks, self.reads, not self.is_imported, rank, not is_spare),
            *(-len(self.path.parts), has_word(self.path, NEWER_WORDS)),
        )


def choose_main(sources: list[Source]) -> Source:
    if not sources:
        raise SubmissionError(
            "Hand in a .py, .js, .c, .cpp or .java file, or a bot.conf whose main: line names one, "
            "or one with a run: line. An archive within the upload is not unpacked."
        )
    talkers = [source for source in sources if source.talks]
    for module in talkers:  # the list grows as the imports are followed
        for importer in sources:
            if not importer.talks and importer.imports(module):
                importer.talks = True
                talkers.append(importer)
    for importer in talkers:
        if importer.starts and not is_set_apart(importer.path):
            for module in sources:
                module.is_imported |= importer.imports(module)
    merits = {source: source.merits() for source in sources}
    best = max(merits.values())
    rivals = [source for source in sources if merits[source] == best]
    if len(rivals) > 1:
        raise SubmissionError(
            f"Each of {', '.join(str(source.path) for source in rivals)} could be the program. "
            f'To choose, add a file bot.conf with a line such as "main: {rivals[-1].path}".'
        )
    return rivals[0]
