import os
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
DATA = ROOT / "tests" / "data"


def outside_file(name):
    """Other people's data, which is not in the repository."""
    path = ROOT.parent / "shared" / name
    if not path.exists():
        pytest.skip(f"{name} is third-party data, and is not beside this checkout")
    return path


def program(name):
    path = shutil.which(name)
    if path is None:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"{name} is not installed")
    return path
