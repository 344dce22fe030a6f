"""A large Dream costs the game's thread no more, in any one transaction, than a modest one."""

import re
from contextlib import contextmanager
from datetime import timedelta

import pytest
from django.db import connection
from twisted.internet.defer import Deferred, succeed

from tests.support.server import PASSWORD
from world.blueprint import reading, size, writing
from world.blueprint.plan import DreamPlan, ExitPlan, RoomPlan, Thing
from world.core import configured
from world.core.runtime import background
from world.dreams import dreams, map_panel, plans
from world.records import models
from world.text.message import Verbatim


def warren(rooms, exits=3, props=2):
    """Each room's first exit leads to the last room, and the others to the rooms after it."""

    def room(at):
        targets = [rooms - 1, *((at + step) % rooms for step in range(1, exits))]
        ways = (ExitPlan(f"way {number}", f"r{to}") for number, to in enumerate(targets))
        things = (Thing(f"pot {number}") for number in range(props))
        return RoomPlan(f"r{at}", f"Room {at}", "Earth.", exits=tuple(ways), props=tuple(things))

    return DreamPlan("Warren", "r0", tuple(map(room, range(rooms))))


def paste(player, plan):
    return player.do("dream import", writing.write(plan) + ".")


def exported(player):
    return player.do("dream export")


class Turns:
    """Holds back what is sent to a thread, so that a test can act between the steps."""

    def __init__(self):
        self.waiting = []

    def __call__(self, work):
        self.waiting.append((done := Deferred(), work))
        return done

    def take(self, most=1_000):
        while self.waiting and most:
            done, work = self.waiting.pop(0)
            done.callback(work)
            most -= 1


@pytest.fixture
def turns(game, monkeypatch):
    @contextmanager
    def held():
        monkeypatch.setattr(background, "in_thread", turns := Turns())
        try:
            yield turns
        finally:
            turns.take()
        monkeypatch.setattr(background, "in_thread", succeed)

    return held


def rows_written(act):
    counts = []

    def count(execute, sql, values, many, context):
        result = execute(sql, values, many, context)
        if sql.startswith("INSERT"):
            counts.append(sql.count("(%s"))
        elif sql.startswith(("UPDATE", "DELETE")):
            counts.append(context["cursor"].rowcount)
        return result

    with connection.execute_wrapper(count):
        act()
    return sum(counts)


def test_an_import_is_written_a_few_rooms_at_a_time(mira, turns):
    plan = warren(40, exits=10, props=10)
    with turns() as held:
        paste(mira, plan)
        steps = []
        while held.waiting:
            steps.append(rows_written(lambda: held.take(1)))
    # Eight rooms of twenty rows each.
    assert max(steps) == 160
    assert "Warren is yours" in mira.heard()
    assert plans.read_dream(mira.session.character.room.dream) == plan


def test_an_import_cut_short_by_a_crash_is_never_seen_and_is_cleared_out(game, mira, turns):
    things = models.Thing.objects.count()
    with turns() as held:
        paste(mira, warren(40))
        held.take(7)
        assert models.Thing.objects.count() > things
        game.restart()
    mira = game.connect("Mira")
    assert "Warren" not in mira.do("dreams")
    assert "days: none" in mira.do("dream restore")
    for _ in range(3):
        game.wait(minutes=10)
    assert models.Thing.objects.count() == things


@pytest.mark.parametrize("meanwhile", ["the quota fills", "it takes too long"])
def test_an_import_is_checked_again_at_its_end(game, configure, mira, turns, meanwhile):
    configure(dreams_per_player=1)
    elsewhere = game.connect("Mira")
    with turns() as held:
        paste(mira, warren(20))
        held.take(2)
        if meanwhile == "the quota fills":
            elsewhere.do("dream new Mill")
        else:
            game.now += timedelta(minutes=10)
    assert ("have them all" if meanwhile == "the quota fills" else "cut short") in mira.heard()
    assert "Warren" not in mira.do("dreams")


def test_reading_and_building_are_both_charged(mira, turns, monkeypatch):
    monkeypatch.setattr(configured, "throttles", lambda: True)
    ticks = iter(range(1_000))
    monkeypatch.setattr(background.time, "thread_time", lambda: next(ticks))
    mira.session.deferred_seconds = 0
    with turns():
        paste(mira, warren(1))
    # A tick for each of four steps. Reading has one, and here runs within its sequel's three.
    assert mira.session.deferred_seconds == 8
    assert "your next line may wait" in mira.heard()


def test_deleted_dreams_count_toward_a_limit_until_they_are_past_restoring(game, configure, mira):
    configure(dreams_per_player=1)
    for name in ("One", "Two", "Three"):
        assert "is yours" in mira.do(f"dream new {name}", "dream delete", "yes")
    for line in ("dream new Four", "dream import"):
        assert "3 Dreams here, counting those deleted in the last 30 days" in mira.do(line)
        mira.do(".")
    assert "Two is back" in mira.do("dream restore Two", "goto Two", "dream delete", "yes")
    game.wait(days=30, active=[mira])
    assert "is yours" in mira.do("dream new Four")


def test_a_large_dream_is_cleared_out_over_several_rounds(game, mira):
    paste(mira, warren(60))
    rooms = models.RoomRecord.objects.filter(dream__name="Warren")
    mira.do("dream delete", "yes")
    left = []
    for _ in range(3):
        game.wait(days=30)
        left.append(models.Thing.objects.filter(room__in=rooms).count())
    assert left == [70, 20, 0]
    assert not rooms.exclude(description="", is_removed=True, dream__entry=None).exists()
    assert not models.Exit.with_dead_ends.filter(room__in=rooms).exists()


def test_a_departing_players_large_dream_is_left_to_housekeeping(game, mira):
    paste(mira, warren(30))
    things = models.Thing.objects.filter(room__dream__name="Warren")
    mira.do("account delete", PASSWORD, "delete my account")
    assert things.count() == 60
    for _ in range(2):
        game.wait(seconds=2)
    assert not things.exists()


def test_an_export_too_large_to_send_at_once_comes_in_parts_that_join(mira, monkeypatch):
    paste(mira, plan := warren(5))
    monkeypatch.setattr(dreams, "_EXPORTED_AT_ONCE", 1_000)
    assert "comes in 2 parts" in exported(mira)
    parts = [block.text for block in mira.blocks if isinstance(block, Verbatim)]
    assert reading.read("\n".join(parts)) == plan


def test_a_paste_knows_whether_it_is_inside_a_long_text(mira):
    mira.do("dream import")
    inside = []
    for line in ('a = """', "''' is prose here", '"""', 'b = """one line"""', "c = '''"):
        mira.do(line)
        inside.append(mira.session.capture.is_inside_string)
    assert inside == [True, True, False, False, True]


def test_a_drawing_keeps_its_first_indent_through_a_file(mira):
    roof = RoomPlan("hut", "Hut", "  /\\\n /__\\")
    paste(mira, DreamPlan("Hut", "hut", (roof,)))
    assert mira.session.character.room.record.description == roof.description


def test_deleting_ends_only_a_few_scenes_in_empty_rooms(mira, tobias):
    paste(mira, warren(14))
    mira.do("dream open")
    tobias.do("goto Warren", ":waits.")
    for _ in range(13):
        mira.do("way 1", ":digs.")
    mira.do("dream delete", "yes")
    still_open = models.Scene.objects.filter(ended_at=None).values_list("room__key", flat=True)
    assert sorted(still_open) == ["r1", "r2", "r3"]


@pytest.mark.parametrize("line", ["dream map", "rooms", "dream export"])
def test_a_whole_dream_is_read_off_the_games_thread(mira, turns, line):
    paste(mira, warren(3))
    queries = []
    with turns():
        with connection.execute_wrapper(lambda run, *q: queries.append(q[0]) or run(*q)):
            assert mira.do(line) == ""
        mira.session.when_free()
        assert not [sql for sql in queries if "records_exit" in sql or "records_thing" in sql]
    assert "Room 2" in mira.heard()


def test_removing_a_room_does_not_rewrite_the_rooms_that_lead_to_it(mira):
    def cost(rooms):
        paste(mira, warren(rooms))
        return [
            rows_written(lambda line=line: mira.do(line))
            for line in (f"room delete Room {rooms - 1}", "dream undo")
        ]

    assert cost(5) == cost(30)


def test_exits_to_a_removed_room_are_gone_and_come_back_in_their_places(mira):
    paste(mira, warren(5))
    before = exported(mira)
    assert "way 0" not in mira.do("room delete Room 4", "look", "room").partition("to it")[2]
    assert "r4" not in exported(mira)
    assert "You link" in mira.do("link Room 3=way 0")
    mira.do("dream undo", "dream undo")
    assert exported(mira) == before


def test_the_panel_of_a_dream_with_too_many_exits_has_the_rooms_next_door(mira, monkeypatch):
    monkeypatch.setattr(map_panel, "_MOST_EXITS", 30)
    paste(mira.subscribe(), warren(10))
    assert len(mira.panels["Map"].rooms) == 10
    mira.do("link Room 5=chute", "way 1")
    chart = mira.panels["Map"]
    assert [room.name for room in chart.rooms] == ["Room 1", "Room 2", "Room 3", "Room 9"]
    assert [room.command for room in chart.rooms] == ["", "go way 1", "go way 2", "go way 0"]
    assert len(chart.links) == 8


def test_a_dream_of_over_a_megabyte_is_exported_and_imported(mira):
    prose = ("The tide comes in. " * 842).strip()
    rooms = tuple(RoomPlan(f"r{at}", f"Room {at}", prose) for at in range(70))
    file = writing.write(DreamPlan("Shore", "r0", rooms))
    assert len(file) > 1_100_000
    halves = file.split("\n[rooms.r35]")
    assert "Shore is yours" in mira.do("dream import", halves[0], "[rooms.r35]" + halves[1], ".")
    assert file.rstrip() in exported(mira)


def test_building_stops_where_the_file_could_not_be_imported(mira, monkeypatch):
    mira.do("dream new Mill", "room desc " + "Flour. " * 100, "dig Loft=up,down", "up")
    # As in a game from before sizes were kept.
    models.RoomRecord.objects.update(size=None)
    monkeypatch.setattr(size, "ROOMS_LIMIT", 2_000)
    assert "more than one Dream can hold" in mira.do("room desc " + "Dust. " * 150)
    monkeypatch.setattr(size, "ROOMS_LIMIT", 100)
    assert "You delete" in mira.do("exit delete down")


def test_walking_and_building_do_not_read_the_exits_and_props_of_other_dreams(mira):
    paste(mira.subscribe(), warren(5))
    queries = []
    with connection.execute_wrapper(lambda run, *q: queries.append(q[:2]) or run(*q)):
        mira.do("way 1", "room desc Sand.", "room")
    with connection.cursor() as cursor:
        for sql, values in (one for one in queries if re.search("IS NULL|COALESCE", one[0])):
            cursor.execute(f"{connection.ops.explain_query_prefix()} {sql}", values)
            route = str(cursor.fetchall())
            assert not re.search(r"records_(exit_to_dream|thing_scene)_id\w* \(", route), sql
