"""Run as a program in a migrated stock game's folder, with a World in JSON: fills that game."""

import os
import sys

import django
import evennia
import msgspec
from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.test import override_settings

from benchmarks.worlds.plan import PASSWORD, World

_QUICK_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]


def _fill(world: World) -> None:
    from evennia.accounts.models import AccountDB
    from evennia.server import initial_setup
    from evennia.server.models import ServerConfig
    from evennia.utils.create import create_account, create_object

    # What a first start would do, after which it would restart.
    AccountDB.objects.create_superuser("owner", "", None)
    initial_setup.create_objects()
    ServerConfig.objects.conf("last_initial_setup_step", "done")

    hashed = make_password(PASSWORD)
    with override_settings(PASSWORD_HASHERS=_QUICK_HASHERS):
        for number, names in enumerate(world.seating):
            room = create_object("typeclasses.rooms.Room", f"Room {number}")
            for name in names:
                account = create_account(name, None, PASSWORD)
                account.password = hashed
                account.save()
                account.create_character(key=name, location=room, home=room)


def main(world: str) -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "server.conf.settings"
    django.setup()
    evennia._init()
    with transaction.atomic():
        _fill(msgspec.json.decode(world, type=World))


if __name__ == "__main__":
    main(*sys.argv[1:])
