"""Looks at data folders from outside."""

import sqlite3
from contextlib import closing

from tests.support import postgresql
from tests.support.server import dreamhall

ANY_PORTS = ("--telnet-port", 0, "--web-port", 0)


def success(*args, **variables):
    result = dreamhall(*args, **variables)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def refusal(*args, **variables):
    """The one line that a failing command prints."""
    result = dreamhall(*args, **variables)
    assert result.returncode != 0, result.stdout
    (line,) = (result.stdout + result.stderr).splitlines()
    return line


def contents(path):
    return {
        each.relative_to(path): each.is_file() and each.read_bytes() for each in path.rglob("*")
    }


def sql(folder, statement):
    """Run a statement in the folder's game, whichever database holds it."""
    if url := folder.read_settings().get("database"):
        return postgresql.query(url, statement)
    with closing(sqlite3.connect(folder.database)) as database, database:
        return database.execute(statement).fetchall()
