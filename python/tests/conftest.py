import json
import os
import shutil
import subprocess
import sysconfig
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """Each test runs in a folder of its own, which has apt.dat, tile.dsf and a cache folder."""
    shutil.copy(ROOT / "data/sample.dat", tmp_path / "apt.dat")
    shutil.copy(ROOT / "data/+47-009.dsf", tmp_path / "tile.dsf")
    monkeypatch.chdir(tmp_path)
    for name in ("XDG_CACHE_HOME", "LOCALAPPDATA"):
        monkeypatch.setenv(name, str(tmp_path / "cache"))
    return tmp_path


@pytest.fixture
def root():
    return ROOT


@pytest.fixture
def command():
    """Runs the xpsc that came with the package, and gives what it printed."""
    program = os.environ.get("XPSC") or Path(sysconfig.get_path("scripts")) / "xpsc"

    def run(*arguments):
        done = subprocess.run([program, *map(str, arguments)], capture_output=True, check=False)
        assert done.returncode in (0, 1), done.stderr
        return json.loads(done.stdout) if "--json" in arguments else done.stdout

    return run


@pytest.fixture
def many():
    """An apt.dat of 3,000 airports, X0 to X2999."""
    lines = (ROOT / "data/sample.dat").read_bytes().splitlines(keepends=True)
    start = next(i for i, line in enumerate(lines) if line.startswith(b"1 "))
    airport = b"".join(lines[start:-1])
    copies = (airport.replace(b"XPSC", b"X%d" % number) for number in range(3000))
    Path("many.dat").write_bytes(b"".join([*lines[:start], *copies, lines[-1]]))
    return "many.dat"


@pytest.fixture
def pack():
    """A pack of the two samples."""
    Path("Field/Earth nav data/+40-010").mkdir(parents=True)
    shutil.copy("apt.dat", "Field/Earth nav data")
    shutil.copy("tile.dsf", "Field/Earth nav data/+40-010/+47-009.dsf")
    return Path("Field")
