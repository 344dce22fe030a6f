import os
import shutil
import tempfile
from pathlib import Path
from traceback import format_exc
from unittest.mock import Mock

import pytest
from hypothesis import settings as hypothesis_settings

from server.datafolder import DataFolder
from server.launch import Launch
from tests.support import databases
from tests.support.server import Server

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")


def pytest_configure(config):
    """Django must know its data folder before any test module imports a model."""
    import django

    folder = DataFolder(Path(tempfile.mkdtemp(prefix="dreamhall-tests-")))
    config.add_cleanup(lambda: shutil.rmtree(folder.path))
    folder.furnish()
    os.environ.update(Launch(str(folder.path)).as_environment())
    django.setup()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"Skipped under CI: {report.longrepr}"
    return report


@pytest.fixture(scope="session")
def first_boot(tmp_path_factory):
    """A server that has started once in an empty folder, and stopped. Slow: prefer `new_data`."""
    with Server(tmp_path_factory.mktemp("first-boot") / "data") as server:
        pass
    return server


@pytest.fixture(scope="session")
def new_data(tmp_path_factory):
    """Makes a data folder that needs no migrating, with any limits that are given."""
    model = databases.prepared(tmp_path_factory.mktemp("model") / "data")

    def make(**limits):
        data = tmp_path_factory.mktemp("game") / "data"
        shutil.copytree(model.path, data, ignore=shutil.ignore_patterns("logs"))
        with (data / "dreamhall.toml").open("a") as config:
            config.writelines(f"{name} = {value}\n" for name, value in limits.items())
        return data

    return make


@pytest.fixture(scope="session")
def engine():
    import evennia
    from django.db import connection

    connection.close()
    shutil.copyfile(databases.migrated(), Launch.current().folder.database)
    evennia._init()
    evennia.EVENNIA_SERVER_SERVICE.amp_protocol = Mock()
    from server.game.prepare import prepare

    prepare(lambda line: None)
    return evennia


@pytest.fixture
def game(engine, monkeypatch):
    """An in-process game that is rolled back afterwards. A logged fault fails the test."""
    from django.db import transaction
    from django.test import override_settings
    from twisted.internet.defer import succeed

    from tests.support.game import Game
    from world.play import accounts, aside, chance, clock, links, lookup, outbox, passwords

    game = Game()
    game.faults = []
    outbox.deliver_through(game.deliver)
    monkeypatch.setattr(clock, "now", lambda: game.now)
    monkeypatch.setattr(chance, "dice", game.dice)
    monkeypatch.setattr(aside, "in_thread", succeed)
    monkeypatch.setattr(links, "_sessions", {})
    monkeypatch.setattr("evennia.server.sessionhandler.delay", Mock())
    monkeypatch.setattr(engine.logger, "log_trace", lambda *_: game.faults.append(format_exc()))
    for throttle in (passwords._guesses, passwords._misses, accounts._signups):
        monkeypatch.setattr(throttle, "_attempts", {})
    quick_hashing = ["django.contrib.auth.hashers.MD5PasswordHasher"]
    with override_settings(PASSWORD_HASHERS=quick_hashing), transaction.atomic():
        yield game
        transaction.set_rollback(True)
    engine.SESSION_HANDLER.clear()
    lookup.forget()
    assert not game.faults, "\n".join(game.faults)


@pytest.fixture
def configure(game):
    """Changes the operator's settings for one test."""
    from django.conf import settings
    from msgspec.structs import replace

    original = settings.DREAMHALL

    def change(adult_groups=False, **limits):
        limits = replace(original.limits, **limits)
        settings.DREAMHALL = replace(original, adult_groups=adult_groups, limits=limits)

    yield change
    settings.DREAMHALL = original


@pytest.fixture
def mira(game):
    return game.create("Mira", "goto Tavern")


@pytest.fixture
def tobias(game):
    return game.create("Tobias", "goto Tavern")


@pytest.fixture
def keeper(game):
    """Staff, and so a GM of Goldwyn, standing at its gate."""
    return game.staff("Keeper", "goto Goldwyn", "yes")


@pytest.fixture
def guards(mira, tobias):
    """Both at Goldwyn's gate with the default sheet: PHYS 11, DEFT 12, INTL 10, 15 hit points."""
    for player in (mira, tobias):
        player.do("goto Goldwyn", "yes", "sheet pregen")


@pytest.fixture
def wren(game):
    """Still in the foyer."""
    return game.create("Wren")
