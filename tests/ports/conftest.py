"""These tests borrow the helpers of tests/e2e, and its `tileyard` fixture."""

import runpy
import sys
from pathlib import Path

E2E = Path(__file__).resolve().parents[1] / "e2e"
sys.path.append(str(E2E))
globals().update(runpy.run_path(str(E2E / "conftest.py")))
