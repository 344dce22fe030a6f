"""Release 6c47502's Python names still import, take their old arguments, and work."""

import inspect
import re
import subprocess
import sys
from importlib import import_module
from operator import attrgetter
from pathlib import Path
from unittest.mock import patch

import pytest

from world import old_names

ROOT = Path(__file__).parent.parent
_LISTED = (ROOT / "tests/fixtures/names-6c47502.txt").read_text()
RELEASE = {
    module: names.split("\n  ")[1:]
    for module, names in re.findall(r"^(\S+)((?:\n  .*)*)", _LISTED, re.MULTILINE)
}


def calls_allowed_by(arguments):
    """The shortest call and the longest, by position and by keyword. A value is its own name."""
    old = inspect.signature(eval(f"lambda {arguments}: None")).parameters.values()
    named = [each for each in old if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)]
    for given in (named, [each for each in named if each.default is each.empty]):
        for by_keyword in ({"KEYWORD_ONLY"}, {"KEYWORD_ONLY", "POSITIONAL_OR_KEYWORD"}):
            keywords = [e.name for e in given if e.kind.name in by_keyword and e.name != "self"]
            args = [each.name for each in given if each.name not in keywords]
            yield args, {name: name for name in reversed(keywords)}


def check_arguments(value, arguments):
    bind = getattr(value, "bind", None) if inspect.isfunction(value) else None
    bind = bind or inspect.signature(value).bind
    calls = [bind(*args, **kwargs).arguments for args, kwargs in calls_allowed_by(arguments)]
    if calls[0] != calls[1] and not {"args", "kwargs"} & set(calls[0]):
        raise TypeError(f"by position it is given {calls[0]}, and by keyword {calls[1]}")


def test_every_name_imports_and_takes_its_old_arguments(engine):
    broken = []
    for module, lines in RELEASE.items():
        for line in ["__name__", *lines]:
            name, has_arguments, arguments = line.removesuffix(")").partition("(")
            try:
                value = attrgetter(name)(import_module(module))
                if has_arguments:
                    check_arguments(value, arguments)
            except (AttributeError, ImportError, TypeError) as error:
                broken.append(f"{module}.{line}: {error}")
    assert len(RELEASE) == 319
    if broken:
        pytest.fail("\n".join(["Add these to world/old_names.py:", *broken]), pytrace=False)


@pytest.mark.parametrize("now", [lambda a: 0, lambda b, a: 0, lambda a, c=0: 0, lambda a, b: 0])
def test_the_check_notices_changed_arguments(now):
    with pytest.raises(TypeError):
        check_arguments(now, "a, b=...")


def test_the_table_holds_only_names_that_the_release_had():
    had = {f"{module}.{line.partition('(')[0]}" for module in RELEASE for line in RELEASE[module]}
    assert set(old_names.MODULES) <= set(RELEASE)
    assert {name for name in old_names.NAMES if not name.endswith(".__getattr__")} <= had


def in_a_new_python(script):
    return subprocess.run(
        [sys.executable, "-c", script], cwd=ROOT, check=True, stdout=subprocess.PIPE, text=True
    ).stdout.split()


def test_the_table_loads_nothing_until_it_is_asked():
    loaded = in_a_new_python(
        "import sys, commands.scenes, world.play.logs, world.text.clean; print(*sys.modules)"
    )
    assert not {"django", "evennia", "twisted", "world.core", "world.scenes"} & set(loaded)


def test_nothing_of_ours_imports_an_old_name():
    gone = [name for name in old_names.MODULES if not (ROOT / name.replace(".", "/")).is_dir()]
    old = "|".join(map(re.escape, [*gone, "world.old_names"]))
    importing = re.compile(rf"^\s*(?:from|import) (?:{old})\b", re.MULTILINE)
    packages = ("benchmarks", "commands", "features", "server", "typeclasses", "web", "world")
    files = [path for name in packages for path in (ROOT / name).rglob("*.py")]
    assert [path for path in files if importing.search(path.read_text())] == []


def test_a_module_that_became_a_package_has_both_its_names_and_its_modules(engine):
    from commands.dreams import dreams
    from commands.scenes import Recall, logs

    assert (dreams.__name__, logs.__name__) == ("commands.dreams.dreams", "commands.scenes.logs")
    assert Recall is logs.Recall
    with pytest.raises(ImportError):
        from commands.scenes import Nothing  # noqa: F401


def test_a_star_imports_what_moved_with_the_module_and_what_left_it(engine):
    names = {}
    exec("from world.play.accounts import *", names)
    assert {"characters_of", "sign_up"} <= set(names)


def test_patching_an_old_module_patches_the_game(engine):
    from world.core import clock

    real = clock.now
    with patch("world.play.clock.now", return_value="teatime"):
        assert clock.now() == "teatime"
    assert clock.now is real


def test_an_old_script_plays_a_scene(mira, tobias):
    from world.play import logs, lookup, scenes, speaking, transaction

    from world.text import speech

    character = lookup.character(mira.session.character.id)
    with transaction.transaction():
        speaking.speak(character, speech.posed("lights the lamp."))
        speaking.speak(utterance=speech.posed("sits."), author=character)
        scenes.set_title(character=character, title="Lamplight")
    assert "Mira lights the lamp." in tobias.heard()

    recalled = logs.recall(character=character, most=5)
    assert [post.kind for post in recalled[-4:-1]] == ["speech", "speech", "ruling"]
    assert "Lamplight" in str(logs.read(character, None, with_ooc=False)[0])


def test_an_old_script_rolls_a_check(game, guards, mira, tobias):
    from world.play import checks, transaction

    game.roll_freely(1)
    with transaction.transaction():
        checks.check(character=mira.session.character, typed="phys", reason="the portcullis")
    assert "the portcullis" in tobias.heard()


def test_an_old_script_finds_a_rule_systems_members_on_the_system_itself(guards, mira):
    from world.play import sheets, systems, things, transaction

    character = mira.session.character
    opened = sheets.own(character)
    assert opened.system is systems.SYSTEMS["furre"] is systems.of(opened.group)
    assert opened.system.condition(opened.sheet).is_awake
    with transaction.transaction():
        things.handle(character, lambda system: system.sell, "Sword")
    assert "You sell a Sword" in mira.heard()
    assert "attack" in [verb.name for verb in systems.FIGHTS["furryfaire"].verbs]
    assert not hasattr(opened.system, "nothing")


def test_an_old_script_uses_the_rules_with_no_game_running():
    printed = in_a_new_python("""
from world.rules import charter, system
from world.rules.furre import FURRE, belongings, gear
terms = charter.amend(charter.Terms(), {"rules": "Furre!"})
print(terms.rules, charter.explain(terms)[0][1])
sheet = FURRE.ready_made("", {}).sheet
richer = belongings.put_in(sheet, belongings.parcel_of(gear.COIN, 7))
print(richer.coins - sheet.coins, belongings.parcel_of(gear.GEAR["sword"], 2).label)
class Mine(system.RuleSystem[int]):
    key = "mine"
    def show(self, sheet, name): ...
print(Mine().key)
""")
    assert printed == ["furre", "Furre!", "7", "2", "Swords", "mine"]


def test_an_old_script_exports_a_player(mira, tobias):
    from world.play import erasure, takeout_records

    from world.records.models import Membership

    mira.do("page Tobias=Are you there?", "ignore Tobias")
    record = mira.session.character.record
    assert takeout_records.of_account(account=record.account)["ignores"] == ["Tobias"]
    assert takeout_records.of_character(record)["name"] == "Mira"
    assert [page["text"] for page in takeout_records.pages(record)] == ["Are you there?"]
    assert (Membership, "character") in erasure.OWN_ROWS


def test_a_session_is_saved_and_restored_by_its_old_methods(mira):
    from world.play.seats import Seat

    seat = mira.session.seat()
    assert isinstance(seat, Seat)
    mira.session.wants_screen_reader = True
    mira.session.take_seat(seat=seat)
    assert not mira.session.wants_screen_reader


def test_the_panel_builders_are_still_found_by_panel(engine):
    from world.play.panels import own, place, sending, stale

    assert len(sending.BUILDERS) >= 10
    assert sending.BUILDERS[stale.Panel.ROOM] is place.rooms
    assert sending.BUILDERS[stale.Panel.SHEET] is own.sheet


def test_missed_after_is_the_last_entry_read_before_a_link_was_lost(mira, tobias):
    from world.play import stays

    record = mira.session.character.record
    tobias.do(":nods.")
    mira.do("look")
    last_read = stays.latest_entry_id()
    assert record.missed_after is None
    mira.drop()
    tobias.do(":waits.")
    assert last_read <= record.missed_after < stays.latest_entry_id()


def test_the_stored_typeclass_paths_name_the_classes_in_use(mira):
    character = mira.session.character
    assert [
        each.db_typeclass_path for each in (character, character.room, mira.session.account)
    ] == [
        "typeclasses.characters.Character",
        "typeclasses.rooms.Room",
        "typeclasses.accounts.Account",
    ]


def test_a_rulebook_still_answers_on_its_class():
    from world.rules.furre.system import Furre
    from world.rules.furryfaire.system import FurryFaire

    for kind in (Furre, FurryFaire):
        assert kind.shop("") == kind().shop("")
        assert kind.rules("") == kind().rules("")
        assert kind.ready_made("", {}).sheet == kind().ready_made("", {}).sheet
