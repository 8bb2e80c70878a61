"""Which of a submission's files belong to the program, and the folder that it runs in."""

from __future__ import annotations

import os
import re
import shlex
from pathlib import Path

from main_file import HEADERS, LANGUAGES, Source, SubmissionError, choose_main, is_set_apart

DOCUMENTS = r"\.(pdf|docx?|odt|rtf|md|tex|html?|png|jpe?g|gif|svg|mp4|xlsx?|pptx?|log)$|readme$"


class Project:
    """The files below a folder, by their paths from it, and the one that starts the program."""

    def __init__(self, top: Path, files: list[Path], named: Path | None) -> None:
        self.top, self.files = top, files
        endings = (*LANGUAGES, *HEADERS)
        self.sources = [Source(top, path) for path in files if path.suffix.lower() in endings]
        choices = [s for s in self.sources if s.language and named in (None, s.path)]
        if named and named not in files:
            raise SubmissionError(f"bot.conf names {named}, but there is no such file.")
        self.main = choose_main(choices)
        self.folder = self.own_folder()

    def split_from_main(self, path: Path) -> tuple[Path, Path]:
        """The folders that a path shares with the main file's, and the rest of it."""
        shared = Path(os.path.commonpath([path.parent, self.main.path.parent]))
        return shared, path.relative_to(shared)

    def is_other_version(self, path: Path) -> bool:
        """Whether it lies in a folder with a file just like the main one, as v1/ beside v2/."""
        shared, rest = self.split_from_main(path)
        within = self.main.path.relative_to(shared).parts
        twin = self.top.joinpath(shared, rest.parts[0], *(within[1:] or within))
        return len(rest.parts) > 1 and twin.is_file()

    def own_folder(self) -> Path:
        needed = [
            path
            for path in self.files
            if not re.search(DOCUMENTS, path.name.lower()) and not self.is_other_version(path)
        ]
        folder = Path()
        for name in self.main.path.parent.parts:
            inner = folder / name
            holds_sources = name in ("src", "source", "sources")
            is_package = inner / "__init__.py" in self.files
            if holds_sources or is_package or any(inner not in path.parents for path in needed):
                break
            folder = inner
        return folder

    def parts(self) -> list[Source]:
        """The sources that belong to the program. A spare one does if the others name it."""
        parts = [
            source
            for source in self.sources
            if not is_set_apart(self.split_from_main(source.path)[1])
            and not self.is_other_version(source.path)
        ]
        parts += [] if self.main in parts else [self.main]
        spares = {source.path.name: source for source in self.sources}
        for part in parts:
            spares.pop(part.path.name, None)
        for part in parts:  # the list grows as the names are followed
            for name, spare in list(spares.items()):
                if part.has(rf"(?<![\w.]){re.escape(spare.path.stem)}\b"):
                    parts.append(spares.pop(name))
        return parts

    def word(self, path: Path) -> str:
        return shlex.quote(f"./{os.path.relpath(path, self.folder)}")
