"""A throw-away PostgreSQL cluster, reached only by a Unix socket in a folder of its own."""

import itertools
import os
import shutil
import signal
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import quote

import psycopg
import pytest

from tests.support.processes import eventually

PASSWORD = "quince@lantern/7"


def _programs():
    beside = Path(shutil.which("initdb") or "/absent").resolve()
    for initdb in (beside, *sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), reverse=True)):
        if initdb.with_name("postgres").exists():
            return initdb.parent
    return pytest.skip("Needs PostgreSQL: apt install postgresql")


class Cluster:
    def __init__(self, programs, path):
        self._programs, self._path, self._numbers = programs, path, itertools.count(1)
        # PostgreSQL will not run as root.
        self._as = {"user": "postgres", "group": "postgres"} if os.getuid() == 0 else {}

    def initialize(self):
        (password := self._path / "password").write_text(PASSWORD)
        if self._as:
            for path in (self._path, password):
                shutil.chown(path, **self._as)
        # A locale that sorts unlike SQLite, as most real databases' does.
        options = "-U postgres -E UTF8 --locale C --locale-provider icu --icu-locale en -A password"
        subprocess.run(
            [
                self._programs / "initdb",
                *options.split(),
                "--no-sync",
                "--pwfile",
                password,
                "data",
            ],
            cwd=self._path,
            stdout=subprocess.DEVNULL,
            check=True,
            **self._as,
        )
        self.start()
        self.execute("postgres", f"CREATE ROLE keeper LOGIN PASSWORD '{PASSWORD}'")

    def start(self):
        with (self._path / "log").open("a") as log:
            self._process = subprocess.Popen(
                [self._programs / "postgres", "-D", "data", "-h", "", "-k", self._path, "-F"],
                cwd=self._path,
                stderr=log,
                **self._as,
            )
        assert eventually(self._answers), (self._path / "log").read_text()

    def _answers(self):
        try:
            return self.execute("postgres", "SELECT 1")
        except psycopg.OperationalError:
            return False

    def stop(self, how=signal.SIGINT):
        self._process.send_signal(how)
        self._process.wait(60)

    def url(self, name, user="keeper"):
        host = quote(str(self._path), safe="")
        return f"postgresql://{user}:{quote(PASSWORD, safe='')}@{host}/{name}"

    def execute(self, name, sql):
        with psycopg.connect(self.url(name, "postgres"), autocommit=True) as database:
            cursor = database.execute(sql)
            return cursor.fetchall() if cursor.description else None

    def new_database(self, like="template1", options=""):
        """Its URL. Like a real game's, its owner is no superuser."""
        name, template = f"game{next(self._numbers)}", like.rpartition("/")[2]
        self.execute(
            "postgres", f"CREATE DATABASE {name} OWNER keeper TEMPLATE {template} {options}"
        )
        return self.url(name)

    def dump(self, url):
        """As SQL that `psycopg` can run: with neither COPY nor psql's own commands."""
        command = [self._programs / "pg_dump", "--inserts", "--no-owner", url]
        lines = subprocess.run(command, capture_output=True, text=True, check=True).stdout
        return "\n".join(line for line in lines.splitlines() if not line.startswith("\\"))


def query(url, sql):
    with psycopg.connect(url, autocommit=True) as database:
        cursor = database.execute(sql)
        return cursor.fetchall() if cursor.description else None


@contextmanager
def cluster():
    programs = _programs()
    # Not pytest's own, which other users cannot enter and whose path is long for a socket.
    with tempfile.TemporaryDirectory(prefix="dreamhall-pg-") as path:
        made = Cluster(programs, Path(path))
        made.initialize()
        try:
            yield made
        finally:
            # With no last checkpoint.
            made.stop(signal.SIGQUIT)
