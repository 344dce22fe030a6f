"""The one folder that holds a game: its database, settings, secret key and logs."""

import fcntl
import os
import secrets
import tomllib
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path

import msgspec
from click import ClickException
from platformdirs import user_data_path

from world.config import Config
from world.text.decoding import decode


class CannotStart(ClickException):
    """One line for the operator, and a non-zero exit."""


def default_path() -> Path:
    return user_data_path("dreamhall")


@dataclass(frozen=True)
class DataFolder:
    path: Path

    @property
    def database(self) -> Path:
        return self.path / "dreamhall.sqlite3"

    @property
    def config_file(self) -> Path:
        return self.path / "dreamhall.toml"

    @property
    def secret_file(self) -> Path:
        return self.path / "secret.key"

    @property
    def logs(self) -> Path:
        return self.path / "logs"

    def claim(self) -> int:
        """Make the folder if need be, and lock it for as long as the descriptor stays open."""
        try:
            self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
            is_empty = not any(self.path.iterdir())
            lock = os.open(self.path / "server.lock", os.O_RDWR | os.O_CREAT, 0o600)
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            # A folder with other things in it, such as a home folder, is not ours to close.
            if is_empty:
                self.path.chmod(0o700)
            self.furnish()
        except BlockingIOError:
            raise CannotStart(f"Another Dreamhall server is already using {self.path}.") from None
        except OSError as error:
            reason = "it is not a folder" if isinstance(error, FileExistsError) else error.strerror
            raise CannotStart(
                f"Cannot write to the data folder {self.path}: {reason}. "
                "Choose another with --data."
            ) from None
        return lock

    def furnish(self) -> None:
        self.logs.mkdir(mode=0o700, exist_ok=True)
        _write_once(self.secret_file, secrets.token_urlsafe(50))
        _write_once(self.config_file, files("server").joinpath("dreamhall.toml").read_text("utf-8"))

    def read_secret(self) -> str:
        return self.secret_file.read_text("ascii").strip()

    def read_config(self) -> Config:
        try:
            return msgspec.convert(tomllib.loads(decode(self.config_file.read_bytes())), Config)
        except (OSError, ValueError, msgspec.ValidationError) as error:
            cause = str(error).replace("$.", "").replace("Object contains", "There is an")
            raise CannotStart(f"Cannot use {self.config_file}: {cause}.") from None


def _write_once(path: Path, text: str) -> None:
    if not path.exists():
        unfinished = path.with_suffix(".new")
        unfinished.write_text(text, "utf-8")
        unfinished.rename(path)
