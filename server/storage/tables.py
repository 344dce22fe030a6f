"""Changes the tables of the database that Django is pointed at, all or nothing."""

import gc
import threading
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from itertools import count, dropwhile
from typing import Any

from django.core.management.sql import emit_post_migrate_signal
from django.db import DEFAULT_DB_ALIAS, OperationalError, connection, connections
from django.db.backends.signals import connection_created
from django.db.migrations import Migration
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.operations.fields import FieldOperation
from django.db.migrations.operations.models import IndexOperation, ModelOperation
from django.db.migrations.state import ProjectState
from django.db.transaction import atomic

from server import plugin_apps
from world.internals import new_tables

_OURS = "records"
# The lock's wait also outlasts the backend of a game process that has just died. The keepalives
# free it within a minute if this whole machine goes.
_SESSION = """
    SET lock_timeout = '2s';
    SET tcp_keepalives_idle = 30; SET tcp_keepalives_interval = 10; SET tcp_keepalives_count = 3"""


class InUse(OperationalError):
    """Another server holds the database."""


def keep_to_ourselves() -> None:
    """As the folder's lock does for an SQLite file. It is taken again with each new connection."""
    if connection.vendor == "postgresql":
        connection.close()
        connection_created.connect(_take_lock)
        connection.ensure_connection()


def _take_lock(connection: Any, **_: object) -> None:
    from psycopg.errors import LockNotAvailable

    from server.storage.postgresql import SERVING

    if threading.current_thread() is not threading.main_thread():
        return
    try:
        with connection.wrap_database_errors:
            connection.connection.execute(_SESSION)
            connection.connection.execute("SELECT pg_advisory_lock(%s)", [SERVING])
    except BaseException as error:
        connection.close()
        if isinstance(error.__cause__, LockNotAvailable):
            raise InUse("another Dreamhall server is using it") from None
        raise


@contextmanager
def all_or_nothing() -> Iterator[None]:
    """One transaction around many migrations. Django's own leave gaps for a kill to fall in."""
    # SQLite cannot turn its foreign keys off inside one. `migrate` checks them at its end.
    with connection.constraint_checks_disabled(), atomic():
        if connection.vendor == "postgresql":
            from server.storage.postgresql import RESHAPING

            with connection.cursor() as cursor:
                cursor.execute("SET LOCAL lock_timeout = 0")
                cursor.execute("SELECT pg_advisory_xact_lock(%s)", [RESHAPING])
        yield


def _plan(executor: MigrationExecutor, *, from_nothing: bool = False) -> list[Migration]:
    steps = executor.migration_plan(executor.loader.graph.leaf_nodes(), from_nothing)
    return [migration for migration, _ in steps]


def pending() -> list[Migration]:
    return _plan(MigrationExecutor(connection))


def _only_shapes(migration: Migration) -> bool:
    """A step that is `elidable` changes existing rows, and an empty database has none."""
    return all(
        step.elidable or isinstance(step, ModelOperation | FieldOperation | IndexOperation)
        for step in migration.operations
    )


@contextmanager
def _checking_once(report: Callable[[str], None]) -> Iterator[None]:
    """On SQLite, Django would follow every foreign key of every row after each migration."""
    if connection.vendor != "sqlite":
        yield
        return
    database = connections[DEFAULT_DB_ALIAS]
    vars(database)["check_constraints"] = lambda table_names=None: None
    try:
        yield
    finally:
        del vars(database)["check_constraints"]
    report("Checking the upgraded database...")
    database.check_constraints()


def migrate(
    only: Collection[str] | None = None, report: Callable[[str], None] = lambda line: None
) -> None:
    """Apply every pending migration, or those named. Call it within `all_or_nothing`."""

    under_way: list[Migration | None] = []
    numbers = count(1)

    def settle(action: str, migration: Migration | None = None, *_: object) -> None:
        if action == "apply_start":
            under_way[:] = [migration]
            report(f"Migration {next(numbers)} of {len(wanted)}: {migration}...")
        # PostgreSQL will not alter a table that has checks put off from the migration before.
        if action == "apply_success" and connection.vendor == "postgresql":
            connection.check_constraints()

    executor = MigrationExecutor(connection, settle)
    wanted = [each for each in _plan(executor) if only is None or str(each) in only]
    if not executor.loader.applied_migrations:
        stepwise = list(dropwhile(_only_shapes, (one for one in wanted if one.app_label == _OURS)))
        # A plugin's always run, since they may put in its first rows.
        plugins = {app.label for app in plugin_apps.installed()}
        stepwise += [each for each in wanted if each.app_label in plugins]
        new_tables.lay_out([each for each in wanted if each not in stepwise])
        executor, wanted = MigrationExecutor(connection, settle), stepwise
    plan = [(each, False) for each in wanted]
    # A third of the time would go on collecting the models that each step makes and drops.
    usual = gc.get_threshold()
    gc.set_threshold(100_000, 2, 2)
    try:
        with _checking_once(report):
            executor.migrate(executor.loader.graph.leaf_nodes(), plan)
            under_way.clear()
    except Exception as error:
        for migration in under_way:
            error.add_note(f"in the migration {migration}")
        raise
    finally:
        gc.set_threshold(*usual)
    if only is None:
        # Evennia hears this once for each app, and collects all garbage each time.
        gc.collect()
        gc.freeze()
        emit_post_migrate_signal(0, False, connection.alias)


def shape_after(migrations: Collection[str]) -> ProjectState:
    """The models as they were with just these applied."""
    plan = _plan(MigrationExecutor(connection), from_nothing=True)
    return new_tables.shape_after([each for each in plan if str(each) in migrations])
