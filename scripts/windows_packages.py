"""windows_packages.py FOLDER PACKAGE...: installs conda-forge's packages for Windows in FOLDER."""

import asyncio
import shutil
import sys
from pathlib import Path

import rattler


async def install(folder: Path, packages: list[str]) -> None:
    """The folder appears only when it is whole, so an interrupted run is simply repeated."""
    draft = folder.with_name(f"{folder.name}.part")
    shutil.rmtree(draft, ignore_errors=True)
    records = await rattler.solve(["conda-forge"], packages, platforms=["win-64", "noarch"])
    await rattler.install(records, draft, platform=rattler.Platform("win-64"), show_progress=False)
    draft.rename(folder)


if __name__ == "__main__":
    asyncio.run(install(Path(sys.argv[1]).absolute(), sys.argv[2:]))
