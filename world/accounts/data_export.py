"""Writes all of one player's own data as a zip file. docs/operators/privacy.md describes it.

It reads plain models only, so it can run off the game's thread.
"""

from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from world.blueprint.keys import room_key
from world.core import clock, exports
from world.records.models import AccountRecord

FILE_NAME = "dreamhall-export.zip"
FORMAT, VERSION = "dreamhall-export", 1


def write(account_id: int, file: IO[bytes]) -> None:
    account = AccountRecord.objects.get(pk=account_id)
    characters = list(account.characters.order_by("pk"))
    folders: dict[int, str] = {}
    for character in characters:
        folders[character.pk] = room_key(character.name, folders.values())
    files = exports.of_account(account)
    files[exports.ACCOUNT] = {
        "format": FORMAT,
        "version": VERSION,
        "exported_at": clock.now(),
        **files[exports.ACCOUNT],
        "characters": [{"name": one.name, "folder": folders[one.pk]} for one in characters],
    }
    with ZipFile(file, "w") as archive:
        _add(archive, "", files)
        for character in characters:
            _add(archive, f"{folders[character.pk]}/", exports.of_character(character))


def _add(archive: ZipFile, folder: str, files: dict[str, Any]) -> None:
    for name, content in files.items():
        with archive.open(_member(folder + name), "w") as out:
            out.writelines(exports.encoded(name, content))


def _member(path: str) -> ZipInfo:
    member = ZipInfo(path, clock.now().timetuple()[:6])
    member.compress_type = ZIP_DEFLATED
    return member
