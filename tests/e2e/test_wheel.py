"""Dreamhall installed from a wheel, away from the checkout."""

import subprocess
import sys
from pathlib import Path

from uv import find_uv_bin

from tests.support.server import Server, clean_environment

CHECKOUT = Path(__file__).parents[2]


def uv(*args):
    result = subprocess.run([find_uv_bin(), *map(str, args)], capture_output=True, text=True)
    assert result.returncode == 0, result.stderr


def contents(folder):
    return {(path, path.lstat().st_mtime_ns) for path in folder.rglob("*")}


def test_a_wheel_serves_and_writes_only_to_its_data_folder(tmp_path, monkeypatch):
    venv, home = tmp_path / "venv", tmp_path / "home"
    uv("build", "--wheel", "--python", sys.executable, "--out-dir", tmp_path, CHECKOUT)
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", venv], check=True)
    (wheel,) = tmp_path.glob("*.whl")
    uv("pip", "install", "--python", venv, "--constraint", CHECKOUT / "requirements.txt", wheel)
    # Python caches our first module before any line of ours can stop it, unless pip has already.
    (first_module,) = venv.glob("lib/*/site-packages/server/__init__.py")
    subprocess.run([sys.executable, "-I", "-m", "py_compile", first_module], check=True)
    installed = contents(venv)
    home.mkdir()
    monkeypatch.chdir(home)

    environment = clean_environment() | {"HOME": str(home), "PATH": "/usr/bin:/bin"}
    command = [venv / "bin" / "dreamhall"]
    with Server(tmp_path / "data", command=command, environment=environment) as server:
        mira = server.create("Mira", server.websocket())
        assert "The Tavern" in mira.do("goto Tavern")
        assert "Mira waves." in mira.do(":waves.")
        assert "== timestop ==" in mira.do("help timestop")
    assert contents(venv) == installed
    assert contents(home) == set()
