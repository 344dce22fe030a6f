"""The signals of the browser's editor."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from world.dreams import plans
from world.editor import parts


class Bench:
    """A builder at the editor."""

    def __init__(self, player):
        self.player = player.subscribe()
        self.dream = self.site.dream

    @property
    def site(self):
        return self.player.panels["Map"].site

    def ask(self, signal, **fields):
        self.player.signal(signal, dream=self.dream, **fields)
        return self.player.panels[signal]

    def part(self, kind="room", name="", room="yard"):
        return self.ask("Part", room=room, kind=kind, name=name)

    def build(self, act, room="yard", **fields):
        """The refusal, if there is one."""
        self.player.signal("Build", id="k", dream=self.dream, act=act, room=room, **fields)
        assert self.player.event_names.count("BuildResult") == 1
        return self.player.panels["BuildResult"].refusal

    def save(self, kind, called="", /, **now):
        was = self.part(kind, called).fields or {}
        return self.build("save", kind=kind, name=called, was=was, now=now)

    @property
    def plan(self):
        return plans.read_dream(self.player.session.character.room.dream)


@pytest.fixture
def bench(mira):
    mira.do("dream new Mill", "dig Yard=east,west")
    return Bench(mira)


@pytest.fixture
def partner(bench, mira, tobias):
    mira.do("dream share Tobias")
    tobias.do("goto Mill")
    return Bench(tobias)


def test_rooms_are_dug_and_joined_as_the_commands_do_it(bench, mira):
    entry = bench.plan.entry
    assert not bench.build("dig", now={"name": "Loft", "there": "up", "back": "down;ladder"})
    assert "You dig Loft from Yard, reached by up and left by down." in mira.heard()
    assert not bench.build("join", "loft", now={"to": entry, "there": "chute"})
    built, outline = bench.plan, bench.ask("Outline")
    assert [(one.name, one.x, one.y) for one in outline.rooms[1:2]] == [("Yard", 1, 0)]
    assert [link[2] for link in outline.links] == ["compass", "up", "other"]
    mira.do("dream undo", "dream undo", "east", "dig Loft=up,down;ladder", "up", "link Mill=chute")
    # The first Loft keeps its key, for the logs of what was played there.
    assert repr(bench.plan).replace("loft-2", "loft") == repr(built)


@pytest.mark.parametrize("kind", ["prop", "detail", "item", "npc", "variant"])
def test_a_part_is_added_renamed_deleted_and_brought_back(bench, kind):
    prose = "  Dry, 100%right.\n\n<b>Deep</b> \N{CANDLE}"
    assert not bench.save(kind, name=" Old  Well", description=prose + "\x1b[31m\n")
    assert not bench.save(kind, "old well", name="Well")
    well = bench.part(kind, "Well")
    assert well.fields["description"] == prose
    assert not bench.build("delete", kind=kind, name="Well", stamp=well.stamp)
    assert [one.name for one in bench.part().parts] == ["west"]
    assert not bench.build("undo", stamp=bench.site.step)
    assert bench.part(kind, "Well") == well


def test_an_exit_keeps_all_that_its_form_holds(bench, mira, tobias):
    mira.do("group new Millers")
    bench.save("item", name="brass key")
    form = {
        "name": "gate",
        "aliases": "g, wicket",
        "description": "Iron.",
        "hidden": True,
        "door": "locked",
        "key": "brass key",
        "only": "Tobias",
        "group": "Millers",
        "tell": "It squeals.",
        "leave": "slips out.",
        "arrive": "slips in.",
    }
    assert not bench.save("exit", "west", **form)
    assert bench.part("exit", "gate").fields == form | {"to": bench.plan.entry, "ranks": ""}


def test_a_cues_mistakes_are_given_by_line_and_nothing_is_stored(bench):
    def check(*lines, room="yard"):
        bench.player.signal("CheckCue", id="k", dream=bench.dream, room=room, text="\n".join(lines))
        return [(one.line, one.is_doubt) for one in bench.player.panels["CueMistakes"].mistakes]

    plan, when = bench.plan, "when someone enters"
    assert check(when, "hide exit west") == []
    assert check("", when, "hide exit west", room="mill") == [(3, False)]
    assert check('when someone types "quit"', "tell No.") == [(1, False)]
    assert check(when, "tel Hello.") == [(2, False)]
    assert check(when, "if visits > 1", "tell Again?") == [(2, True)]
    assert check(when, "tell Hello.", room="gone") == [(0, False)]
    assert bench.plan == plan


def test_a_cue_follows_a_rename_and_a_door_has_two_sides(bench):
    assert not bench.save("cue", name="mist", text="when someone enters\nhide exit west")
    assert not bench.save("exit", "west", name="gate", door="closed")
    assert bench.part("cue", "mist").fields["text"].endswith("hide exit gate")
    assert bench.part("exit", "east", room="mill").fields["door"] == "closed"
    stamp = bench.part("exit", "gate").stamp
    assert "break a cue" in bench.build("delete", kind="exit", name="gate", stamp=stamp)


def test_two_builders_change_one_room_and_neither_writes_over_the_other(bench, partner, mira):
    was, step = bench.part().fields, bench.site.step
    partner.save("room", description="Cobbles.")
    assert bench.site.step != step
    refusal = bench.build("save", was=was, now={"description": "Mud."})
    assert 'changed Yard since you began: its "description"' in refusal
    assert not bench.build("save", was=was, now={"name": "Court"})
    assert partner.part().fields == {"name": "Court", "description": "Cobbles.", "ic": True}


def test_nothing_is_deleted_or_undone_that_its_builder_has_not_seen(bench, partner):
    stamp, step = bench.part().stamp, bench.site.step
    partner.save("prop", name="well")
    plan = bench.plan
    assert "just changed Yard" in bench.build("delete", stamp=stamp)
    assert "nothing was undone" in bench.build("undo", stamp=step)
    assert "already has a prop" in bench.save("prop", name="Well", description="Mine.")
    assert bench.plan == plan
    assert not partner.build("delete", stamp=partner.part().stamp)
    assert "no longer in this Dream" in bench.build("save", now={"name": "Court"})
    assert bench.part().parts is None


def test_a_save_that_is_sent_twice_is_one_step(bench):
    steps = set()
    for _ in range(2):
        assert not bench.build("save", was={"description": ""}, now={"description": "Mud. "})
        steps.add(bench.site.step)
    assert len(steps) == 1


@pytest.mark.parametrize(
    ("kind", "name", "now", "cause"),
    [
        ("room", "", {"name": "Mill"}, "already has a room"),
        ("room", "", {"description": "x" * 16_001}, "limit is 16,000"),
        ("room", "", {"key": "other"}, 'has no "key"'),
        ("prop", "", {"description": "Nameless."}, "at least one letter"),
        ("exit", "west", {"name": "look"}, "would run look"),
        ("exit", "west", {"to": "yard"}, "room that it starts in"),
        ("exit", "west", {"door": "ajar"}, 'not "ajar"'),
        ("exit", "", {"name": "hole"}, "not in this Dream"),
    ],
)
def test_a_bad_form_is_refused_with_its_cause(bench, kind, name, now, cause):
    plan = bench.plan
    assert cause in bench.save(kind, name, **now)
    assert bench.plan == plan


@settings(max_examples=40, suppress_health_check=list(HealthCheck), deadline=None)
@given(data=st.data())
def test_no_form_causes_a_fault(game, bench, data):
    kind = data.draw(st.sampled_from(list(parts.BLANKS)))
    fields = st.sampled_from(list(parts.fields_of(parts.BLANKS[kind])))
    values = st.booleans() | st.text(max_size=5) | st.sampled_from(["mill", "locked", "a,a", '"'])
    now = {"name": "thing"} | data.draw(st.dictionaries(fields, values, max_size=3))
    with game.undone():
        assert "could not save" not in bench.save(kind, "west" * (kind == "exit"), **now)


@pytest.mark.parametrize("who", ["a visitor", "a builder elsewhere", "nobody"])
def test_only_its_builders_get_anything(game, bench, mira, tobias, who):
    mira.do("dream open")
    tobias.subscribe().do("goto Mill" if who == "a visitor" else "dream new Forge")
    assert (tobias.panels["Map"].site is None) == (who == "a visitor")
    other, plan = game.visitor() if who == "nobody" else tobias, bench.plan
    for signal in ("Outline", "Part", "CheckCue", "CueExamples"):
        other.signal(signal, id="k", dream=bench.dream, room="yard", text="when")
        assert (other.events, other.heard()) == ([], "")
    other.signal("Build", id="k", dream=bench.dream, act="entry", room="yard")
    assert "only where you stand" in other.panels["BuildResult"].refusal
    assert bench.plan == plan


def test_the_site_goes_when_sharing_ends(game, mira, partner):
    mira.do("dream open", "dream unshare Tobias")
    assert partner.site is None
    game.check_panels()
