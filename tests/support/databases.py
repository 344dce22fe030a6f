"""Migrating takes many seconds, so it is done once and kept in the user's cache."""

import fcntl
import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from platformdirs import user_cache_path

from server.datafolder import DataFolder
from server.launch import Launch
from tests.support.server import from_the_checkout

CHECKOUT = Path(__file__).parents[2]
_SHAPED_BY = ("world/records/migrations/*.py", "requirements.lock", "server/storage/tables.py")
_KEPT = 20
_MIGRATE = "from server.game.prepare import open_database; open_database(print)"
_PREPARE = "from server.game.prepare import prepare; prepare(print)"
_CLOSE = "from django.db import connection; connection.close()"


def run_in_game(folder, code, *, load_evennia=True):
    """Run Python in a process of its own, with Django pointed at this folder's game."""
    set_up = ["import django, evennia; django.setup()", "evennia._init()" * load_evennia]
    result = subprocess.run(
        [sys.executable, "-c", "\n".join([*set_up, code, _CLOSE])],
        env=from_the_checkout() | Launch(str(folder.path)).as_environment(),
        cwd=folder.path,
        capture_output=True,
        text=True,
    )
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def migrated():
    """An SQLite file with every table and no world. Copy it before use."""
    shape = hashlib.sha256()
    for path in sorted(path for pattern in _SHAPED_BY for path in CHECKOUT.glob(pattern)):
        shape.update(path.name.encode() + path.read_bytes())
    cache = user_cache_path("dreamhall") / "migrated"
    cache.mkdir(parents=True, exist_ok=True)
    file = cache / f"{shape.hexdigest()[:16]}.sqlite3"
    with (cache / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not file.exists():
            with tempfile.TemporaryDirectory(dir=cache) as scratch:
                folder = DataFolder(Path(scratch))
                folder.furnish()
                run_in_game(folder, _MIGRATE, load_evennia=False)
                folder.database.rename(file)
        file.touch()
        for stale in sorted(cache.glob("*.sqlite3"), key=os.path.getmtime)[:-_KEPT]:
            stale.unlink()
    return file


def prepared(path):
    """A data folder as a first boot leaves it. The world is laid down afresh, by today's code."""
    folder = DataFolder(path)
    os.close(folder.claim())
    shutil.copyfile(migrated(), folder.database)
    folder.database.chmod(0o600)
    run_in_game(folder, _PREPARE)
    return folder
