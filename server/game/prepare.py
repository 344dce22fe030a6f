"""Brings the database up to date before anyone can connect."""

from collections.abc import Callable

from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor


def is_up_to_date() -> bool:
    executor = MigrationExecutor(connection)
    return not executor.migration_plan(executor.loader.graph.leaf_nodes())


def open_database(report: Callable[[str], None]) -> None:
    """Before Evennia is loaded, since loading it reads a table."""
    if not is_up_to_date():
        report("Preparing the database. The first time, this takes a little while...")
        call_command("migrate", interactive=False, verbosity=0, skip_checks=True)


def prepare(report: Callable[[str], None]) -> None:
    from world.play import first_world, presence
    from world.play.transaction import transaction

    open_database(report)
    with transaction():
        if laid := first_world.lay_down():
            report(f"Laid down the first world: {', '.join(laid)}.")
        presence.recover()
