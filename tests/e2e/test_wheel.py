"""Dreamhall and the example plugin, each installed from a wheel, away from the checkout."""

import io
import json
import re
import subprocess
import sys
from http.cookiejar import CookieJar
from pathlib import Path
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener
from zipfile import ZipFile

import pytest
from uv import find_uv_bin

from server.datafolder import DataFolder
from tests.support import databases
from tests.support.server import PASSWORD, Server, clean_environment, with_quick_hashes
from tests.support.storage import sql

CHECKOUT = Path(__file__).parents[2]


def uv(*args):
    result = subprocess.run([find_uv_bin(), *map(str, args)], capture_output=True, text=True)
    assert result.returncode == 0, result.stderr


def contents(folder):
    return {(path, path.lstat().st_mtime_ns) for path in folder.rglob("*")}


def install(project, venv):
    out = venv.with_name(f"wheel-of-{project.name}")
    uv("build", "--wheel", "--python", sys.executable, "--out-dir", out, project)
    (wheel,) = out.glob("*.whl")
    uv("pip", "install", "--python", venv, "--constraint", CHECKOUT / "requirements.txt", wheel)


@pytest.fixture(scope="module")
def venv(tmp_path_factory):
    venv = tmp_path_factory.mktemp("wheel") / "venv"
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", venv], check=True)
    install(CHECKOUT, venv)
    return venv


def test_a_wheel_serves_and_writes_only_to_its_data_folder(venv, tmp_path, monkeypatch):
    home = tmp_path / "home"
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


def browser_of(server, name=None):
    """A function that fetches a page, or posts to it."""
    opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(CookieJar()))

    def fetch(path, post=None):
        if post is not None:
            token = json.loads(fetch("/api/me"))["csrf"]
            post = urlencode(post | {"csrfmiddlewaretoken": token}).encode()
        with opener.open(f"http://127.0.0.1:{server.web_port}{path}", post, 60) as answer:
            return answer.read()

    if name:
        fetch("/api/login", {"name": name, "password": PASSWORD})
    return fetch


def draw(player):
    return re.search(r"\[Roll\] \w+ draws (the [\w ]+):", player.do("fortune"))[1]


def test_the_example_plugin_is_played_kept_exported_and_erased(venv, tmp_path):
    folder, restored = databases.prepared(tmp_path / "data"), DataFolder(tmp_path / "restored")
    install(CHECKOUT / "examples/fortunes", venv)
    command = [venv / "bin" / "dreamhall"]
    environment = with_quick_hashes() | {"PYTHONPYCACHEPREFIX": str(tmp_path / "bytecode")}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)

    def operate(*args):
        subprocess.run([*command, *args], env=environment, check=True)

    check = "makemigrations fortunes --check --settings server.conf.settings --skip-checks"
    subprocess.run([venv / "bin/django-admin", *check.split()], env=environment, check=True)
    with Server(folder.path, command=command, environment=environment) as server:
        assert "Plugins: fortunes.\n" in server.output
        mira, tobias = server.create("Mira"), server.create("Tobias", server.websocket())
        assert re.search("Fortunes: +fortune", mira.do("commands"))
        assert "six fortune cards" in mira.do("help fortune")
        assert "in character" in mira.do("fortune")
        for player in (mira, tobias):
            player.do("goto Tavern")
        hers = [draw(mira) for _ in range(5)]
        assert f"Mira draws {hers[0]}" in tobias.heard()
        his = draw(tobias)
        assert len({*hers, his}) == 6
        assert "Every card is on the table" in mira.do("fortune")
        mira.do("scene end")
        tobias.do("scene end")
        mira.heard()
        hers.append(draw(mira))

        anyone = browser_of(server)
        assert b'<a href="/fortunes/">Fortunes</a>' in anyone("/")
        assert b"six fortune cards" in anyone("/help/fortune/")
        assert b"The Lantern" in anyone("/fortunes/")
        assert b"drew" not in anyone("/fortunes/")
        operate("backup", tmp_path / "game.zip", "--data", folder.path)

    operate("restore", tmp_path / "game.zip", "--data", restored.path)
    with Server(restored.path, command=command, environment=environment) as server:
        fetch = browser_of(server, "Mira")
        assert re.findall(r"(\w+) drew ([\w ]+)", fetch("/fortunes/").decode()) == [
            ("Mira", card) for card in reversed(hers)
        ]
        exported = ZipFile(io.BytesIO(fetch("/account/export", {}))).read("mira/fortunes.jsonl")
        assert [json.loads(line)["card"] for line in exported.splitlines()] == hers
        mira = server.connect("Mira")
        mira.send("account delete")
        mira.expect("This cannot be undone.")
        mira.send(PASSWORD)
        mira.expect("delete my account")
        mira.send("delete my account")
        mira.expect("Your account is deleted.")
    assert sql(restored, "SELECT card FROM fortunes_draw") == [(his,)]
