"""Packs, verifies and unpacks a backup: a ZIP archive whose first member describes the rest."""

import hashlib
import os
import shutil
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

import msgspec

from server.datafolder import CannotStart, DataFolder
from server.storage import versions
from server.storage.sqlite import SqliteStore
from world.config import LOGO_FILE

FORMAT = 1
MANIFEST = "dreamhall-backup.json"
_MANIFEST_BYTES = 1_000_000
_BYTES_A_STEP = 4_000_000
# A member this large is given the ZIP64 header, which not every program reads.
_LARGE_BYTES = 2_000_000_000
# Where a ZIP file's first header puts its member's name.
_NAME_OFFSET = 30
# What zipfile and msgspec raise, between them, for one wrong byte or another.
_UNREADABLE = (
    BadZipFile,
    EOFError,
    KeyError,
    OSError,
    RuntimeError,
    ValueError,
    msgspec.DecodeError,
    zlib.error,
)


class _Versioned(msgspec.Struct):
    format: int


class Manifest(_Versioned):
    dreamhall: str
    taken_at: datetime
    engine: str
    migrations: list[str]
    sha256: dict[str, str]


def _members(folder: DataFolder, names: Iterable[str]) -> list[Path]:
    """The three that every game has, and any logo among these names."""
    logos = (folder.path / name for name in names if LOGO_FILE.fullmatch(name))
    return [folder.database, folder.config_file, folder.secret_file, *logos]


def pack(
    folder: DataFolder, engine: str, file: Path, tell: Callable[[float], None] = lambda share: None
) -> None:
    """`folder` is a copy that nothing is writing to. `tell` hears how much of a file is done."""
    checksums, members = {}, _members(folder, (path.name for path in folder.path.iterdir()))
    for path in members:
        with path.open("rb") as source:
            checksums[path.name] = hashlib.file_digest(source, "sha256").hexdigest()
    now = datetime.now(UTC).replace(microsecond=0)
    migrations = sorted(SqliteStore(folder.database).migrations())
    manifest = Manifest(FORMAT, versions.running(), now, engine, migrations, checksums)
    file.touch(0o600)
    # Level 3 would save a tenth of the room, and take twice as long.
    with file.open("wb") as output, ZipFile(output, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(MANIFEST, msgspec.json.format(msgspec.json.encode(manifest)))
        for path in members:
            size = path.stat().st_size
            with (
                path.open("rb") as source,
                archive.open(path.name, "w", force_zip64=size > _LARGE_BYTES) as member,
            ):
                while block := source.read(_BYTES_A_STEP):
                    member.write(block)
                    # In small doses, or the game's own syncs would wait behind all of it.
                    os.fsync(output)
                    tell(source.tell() / size)


def is_backup(file: Path) -> bool:
    """By its first bytes, so one that was cut short is still known for what it was."""
    if not file.is_file():
        return False
    with file.open("rb") as source:
        head = source.read(_NAME_OFFSET + len(MANIFEST))
    return head.startswith(b"PK\3\4") and head[_NAME_OFFSET:] == MANIFEST.encode()


def verify(file: Path) -> Manifest:
    """Read every byte, and write none."""
    with _opened(file) as archive:
        with archive.open(MANIFEST) as member:
            described = member.read(_MANIFEST_BYTES)
        if (found := msgspec.json.decode(described, type=_Versioned).format) > FORMAT:
            raise versions.too_new(file, f"its format is {found}, not {FORMAT}")
        manifest = msgspec.json.decode(described, type=Manifest)
        for path in _members(DataFolder(Path()), {*manifest.sha256, *archive.namelist()}):
            checksum = hashlib.sha256()
            with archive.open(path.name) as member:
                while block := member.read(1 << 20):
                    checksum.update(block)
            if checksum.hexdigest() != manifest.sha256[path.name]:
                raise damaged(file, f"{path.name} does not match its checksum")
    return manifest


def unpack(file: Path, folder: DataFolder) -> None:
    """Only our own names and a logo's are read, so an archive can write nowhere else."""
    with ZipFile(file) as archive:
        for path in _members(folder, archive.namelist()):
            path.touch(0o600)
            with archive.open(path.name) as member, path.open("wb") as copy:
                shutil.copyfileobj(member, copy)


def damaged(file: Path, cause: object) -> CannotStart:
    return CannotStart(f"The backup {file} is damaged: {cause}. Nothing was changed.")


@contextmanager
def _opened(file: Path) -> Iterator[ZipFile]:
    try:
        file.stat()
        if not is_backup(file):
            raise CannotStart(f"{file} is not a Dreamhall backup. Nothing was changed.")
    except OSError as error:
        raise CannotStart(f"Cannot read {file}: {error.strerror}.") from None
    try:
        with ZipFile(file) as archive:
            yield archive
    except _UNREADABLE:
        raise damaged(file, "it is cut short, or some of it has changed") from None
