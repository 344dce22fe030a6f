"""Where the game is stored."""

from server.conf.quickening import skip_type_guards
from server.launch import Launch

skip_type_guards()

_launch = Launch.current()

DATABASES = {
    "default": {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": str(_launch.folder.database) if _launch.data else ":memory:",
        "OPTIONS": {
            # A commit outlives the process at once, and a power cut after the next checkpoint.
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL",
            "transaction_mode": "IMMEDIATE",
        },
    }
}
