"""Reads a game's database from outside, as it stands at one moment."""

import json
import sqlite3
from collections import namedtuple
from contextlib import closing, contextmanager

import psycopg

from server.datafolder import DataFolder


class Stored:
    def __init__(self, connection):
        self._connection = connection
        self.is_sqlite = isinstance(connection, sqlite3.Connection)

    def rows(self, sql):
        cursor = self._connection.execute(sql)
        row = namedtuple("Row", [column[0] for column in cursor.description], rename=True)
        return [row(*values) for values in cursor.fetchall()]

    def json(self, value):
        return json.loads(value) if self.is_sqlite else value


@contextmanager
def opened(data):
    folder = DataFolder(data)
    if url := folder.read_settings().get("database"):
        connection = psycopg.connect(url)
        connection.isolation_level = psycopg.IsolationLevel.REPEATABLE_READ
    else:
        # Read-only, so that the write-ahead log is left for the game to recover from.
        connection = sqlite3.connect(f"{folder.database.as_uri()}?mode=ro", uri=True, timeout=30)
        connection.execute("BEGIN")
    with closing(connection):
        yield Stored(connection)
