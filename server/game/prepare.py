"""Brings the database up to date before anyone can connect."""

import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.db import Error

from server import plugin_apps
from server.datafolder import CannotStart, DataFolder
from server.game import plugin_tables
from server.launch import Launch
from server.storage import admission, backup, tables
from server.storage.stores import Store, store_of
from world.core import features

type Report = Callable[[str], None]

_UPGRADE_BACKUPS_KEPT = 5


def is_up_to_date() -> bool:
    return not tables.pending()


def open_database(report: Report) -> None:
    """Before Evennia is loaded, since loading it reads a table."""
    folder = Launch.current().folder
    with _or_stop(report):
        # Again, because `dreamhall reload` may have brought another version's code.
        admission.admit(folder)
        tables.keep_to_ourselves()
        plugin_tables.check()
        if is_up_to_date():
            return
        if (store := store_of(folder)).migrations():
            _upgrade(folder, store, report)
        else:
            report("Preparing the database. The first time, this takes a little while...")
            with tables.all_or_nothing():
                tables.migrate()


def load_features(report: Report) -> None:
    """After Evennia is loaded, since commands are built on it."""
    from server.game import feature_checks

    with _or_stop(report):
        feature_checks.check(features.installed())
    if plugins := features.plugins():
        report(f"Plugins: {', '.join(point.name for point in plugins)}.")


def prepare(report: Report) -> None:
    from typeclasses import choosing
    from world.accounts import presence
    from world.core.transaction import transaction
    from world.scenes.history.indexing import INDEX
    from world.starter import first_world

    with _or_stop(report), transaction():
        try:
            choosing.apply()
        except choosing.BadTypeclass as error:
            raise CannotStart(str(error)) from None
        if laid := first_world.lay_down():
            report(f"Laid down the first world: {', '.join(laid)}.")
        if INDEX.is_outdated():
            report("Clearing out the old word index. In a large game this takes minutes...")
        presence.recover()


def _upgrade(folder: DataFolder, store: Store, report: Report) -> None:
    report("This version must upgrade the game. It is safe to stop at any point and start again.")
    try:
        file = backup.path_before(folder, "upgrade")
        backup.take(folder, store, file, lambda stage: report(f"Backing up first: {stage}..."))
    except (CannotStart, OSError) as error:
        raise CannotStart(f"The game needs upgrading, but not without a backup. {error}") from None
    for old in sorted(folder.backups.glob("before-upgrade-*.zip"))[:-_UPGRADE_BACKUPS_KEPT]:
        old.unlink()
    report(f"Upgrading the database. The game as it was is kept in {file}.")
    try:
        with plugin_apps.naming_the_broken(), tables.all_or_nothing():
            tables.migrate(report=report)
    except CannotStart as broken:
        raise CannotStart(f"The upgrade failed and was undone. {broken.message}") from None
    except Exception:
        traceback.print_exc()
        raise CannotStart(
            "The upgrade failed and was undone, so the earlier version still runs this game. "
            f"The cause is in {folder.logs}."
        ) from None


@contextmanager
def _or_stop(report: Report) -> Iterator[None]:
    try:
        with plugin_apps.naming_the_broken():
            yield
    except CannotStart as refusal:
        report(refusal.message)
        raise SystemExit(1) from None
    except Error as error:
        cause = str(error).partition("\n")[0]
        report(f"Cannot use {store_of(Launch.current().folder)}: {cause}.")
        raise SystemExit(1) from None
