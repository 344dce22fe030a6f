"""Each function takes any text or bytes, and fails only if the game breaks a promise."""

import unicodedata
from contextlib import suppress
from functools import cache

from tests.support.cue_stage import Notebook
from world.blueprint import reading, writing
from world.blueprint.plan import DreamPlan, RoomPlan
from world.cue_language import checking, limits, parsing
from world.rules import dice
from world.rules.catalog import files
from world.rules.catalog.amending import Amendment
from world.rules.furre import FURRE_SYSTEM
from world.rules.furryfaire import FURRYFAIRE_SYSTEM
from world.text.clean import clean, prose, straighten
from world.text.message import Refusal
from world.text.names import Roster, character_name, name_key

_TURNS_A_LINE_ROUND = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"


def assert_safe_to_show(text):
    for letter in text:
        assert letter in "\n\t" or unicodedata.category(letter) not in ("Cc", "Cs", "Zl", "Zp")
        assert letter not in _TURNS_A_LINE_ROUND


def assert_short_and_safe(complaint):
    assert_safe_to_show(complaint)
    assert len(complaint) < 1_000


def cleaner(typed):
    text = clean(typed)
    assert_safe_to_show(text)
    assert len(text) <= len(typed)
    assert clean(text) == text, "a Dream file's text is cleaned again each time that it is read"
    assert len(straighten(text)) == len(text)
    with suppress(Refusal):
        assert len(prose(text)) <= len(text)
    try:
        name = character_name(text)
    except Refusal:
        return
    assert_safe_to_show(name)
    assert name_key(name)
    with suppress(Refusal):
        Roster([name]).check_free(name)
        raise AssertionError("a name can be taken twice")


@cache
def every_command():
    from commands import combat, parser, sets
    from world.core import rule_systems

    in_force = (sets.Arriving, sets.Playing, *map(combat.set_for, rule_systems.installed()))
    return {name: one for each in in_force for name, one in parser.by_name(each()).items()}


def command_parser(typed):
    from commands import parser

    line = clean(typed).strip()
    found = parser.find(line, every_command())
    if found is None:
        return
    assert line.endswith(found.args), "the words reach the command as they were typed"
    if found.name in parser.SIGILS:
        assert (found.command.key, found.args) == (parser.SIGILS[found.name], line)
        return
    assert every_command()[found.name] is found.command
    # What was taken for its name is whole words: one of its spellings, then any subcommand.
    taken = line.removesuffix(found.args)
    first, *second = "".join(c if c.isalpha() else " " for c in taken.lower()).split()
    family = every_command()[first].key if second and first in every_command() else first
    assert found.name == " ".join([family, *second])
    assert not (taken[-1].isalpha() and found.args[:1].isalnum())


def dice_expression(typed):
    try:
        terms = dice.parse(typed)
    except Refusal:
        return
    highest = dice.roll(terms, lambda sides: sides)
    assert 1 <= sum(map(len, highest.faces)) <= dice.MOST_DICE + dice.MOST_EXPLOSIONS
    assert all(1 <= face <= dice.MOST_SIDES for faces in highest.faces for face in faces)
    if not any(term.explodes_on or term.select or term.is_fudge for term in terms):
        assert highest.total == sum(term.sign * term.count * (term.sides or 1) for term in terms)
    assert all(kept for term, kept, _ in highest.by_term() if term.sides)
    assert highest.working.endswith(f" = {highest.total}")
    assert dice.parse(highest.expression) == terms, "a stored roll is read again to be shown"


def dream_file(source):
    try:
        plan = reading.read(source)
    except Refusal as refusal:
        assert_short_and_safe(str(refusal))
        return
    keys = {room.key for room in plan.rooms}
    assert {plan.entry, *(way.to for room in plan.rooms for way in room.exits)} <= keys
    assert reading.read(writing.write(plan)) == plan
    assert reading.read(writing.write(plan, ascii_only=True).encode("ascii")) == plan


def catalog_file(source):
    """Under each rulebook, whatever is taken can be shown, and reads back as it was."""
    for system in (FURRE_SYSTEM, FURRYFAIRE_SYSTEM):
        try:
            catalog = catalog_of(system, source)
        except Refusal as refusal:
            assert_short_and_safe(str(refusal))
            continue
        played = system.under(catalog)
        assert played.gear.shop("")
        assert played.reference.rules("")
        for ascii_only in (False, True):
            written = files.write(catalog, system.key, ascii_only=ascii_only)
            assert catalog_of(system, written).house == catalog.house


def catalog_of(system, source):
    amendment = Amendment(system, lambda key: False)
    amendment.take_file(source)
    return amendment.finish()


def cue(typed):
    text, bare = clean(typed), DreamPlan("Keep", "hall", (RoomPlan("hall", "Hall"),))
    for mistake in checking.mistakes(text, bare, "hall") + checking.doubts(text, bare, "hall"):
        assert_short_and_safe(str(mistake))
        assert 1 <= mistake.line <= text.count("\n") + 1
    try:
        parsed = parsing.parse(text)
    except Refusal:
        return
    # Whatever it runs is itself.
    stage = Notebook(cues={name.text: text for name in parsed.names})
    with suppress(Refusal):
        outcome = stage.run(text, "{name}")
        if outcome.place:
            assert stage.resume(text, outcome).kind != "stale"
    assert len(stage.traced) <= 3 * limits.STEPS_PER_EVENT
    said = [one for one in stage.done if one.startswith(("tell", "emit", "ambient", "says"))]
    assert len(said) <= 2 * limits.OUTPUT_PER_EVENT
