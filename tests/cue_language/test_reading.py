import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from fuzz import promises
from tests.support.cue_stage import CELLAR, HALL, MANOR
from world.blueprint.plan import CuePlan, ExitPlan, NpcPlan, Rename, Thing
from world.cue_language import checking
from world.cue_language.examples import EXAMPLES
from world.cue_language.mistakes import Mistake
from world.cue_language.parsing import parse, read
from world.cue_language.renaming import renamed
from world.text.message import Refusal
from world.text.toml.faults import Fault

CALLED = "when called\n"


def manor(text, **changes):
    return replace(MANOR, rooms=(replace(HALL, cues=(CuePlan("test", text),), **changes), CELLAR))


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("", 1, "starts with a line such as when"),
        ("tell Hello.", 1, "starts with a line such as when"),
        ("when someone enters", 1, "does nothing yet"),
        ("when someone enter\ndone", 1, "like this: when someone enters"),
        ("when someone types ring bell\ndone", 1, 'like this: when someone types "ring bell"'),
        ('when someone types "ring\ndone', 1, "opened and not closed"),
        ('when someone says "I am *"\ndone', 1, "cannot keep what people say"),
        ('when someone types "*"\ndone', 1, "A * comes last"),
        ('when someone types ":waves"\ndone', 1, "starts with a letter"),
        ("when every 9 seconds\ndone", 1, "every 10 seconds"),
        ("when the time is 24:00\ndone", 1, "0:00 to 23:59"),
        (CALLED + "\n# why\nemti Hello.", 4, "Did you mean emit?"),
        (CALLED + "The door creaks.", 2, "put tell, emit or NPC says before it"),
        (CALLED + "unlock north", 2, "like this: unlock exit north"),
        (CALLED + "if gate = 1", 2, 'like this: if gate is "open"'),
        (CALLED + "if x is 1 and chance 30", 2, "like this: if chance 30%"),
        (CALLED + "wait 8 days", 2, "a second to 7 days"),
        (CALLED + "harm -3", 2, "1 or more"),
        (CALLED + "set name to 1", 2, "another name"),
        (CALLED + "tell {name.__class__}", 2, "Braces hold one word"),
        (CALLED + "done\nelse", 3, "has no if"),
        (CALLED + "if a is 1\nelse\nelse", 4, "has had its else"),
        (CALLED + "if a is 1\nif b is 1\ndone", 3, "needs an end"),
        (CALLED + "one of\nend", 2, "steps to choose from"),
        (CALLED + "done\nend\ndone", 4, "Take out an end"),
        (CALLED + "done\nwhen called", 3, "a cue of its own"),
        (CALLED + "one of\n" * 9, 10, "only 8 deep"),
        (CALLED + "done\n" * 200, 201, "200 lines"),
        (CALLED + "tell " + "a" * 8_000, 2, "8,000 characters"),
        (CALLED + "if a>1 or a>2 or a>3\nend\n" * 67, 136, "200 steps"),
        (CALLED + "if " + "(" * 200, 2, "too tangled"),
        (CALLED + "give bras key", 2, "Did you mean brass key?"),
        (CALLED + "give key", 2, "Did you mean brass key?"),
        (CALLED + "Tom says Hello.", 2, "Did you mean Old Tom?"),
        (CALLED + "hide exit n", 2, "Did you mean north?"),
        (CALLED + "hide exit up", 2, "Did you mean exit up in Cellar?"),
        (CALLED + "hide exit up in Attic", 2, 'no room called "Attic". It has Great Hall, Cellar.'),
        (CALLED + "hide exit portal", 2, "leads to another Dream"),
        (CALLED + "describe as flooded", 2, "Great Hall has no description"),
        (CALLED + "run drip", 2, "needs the line when called"),
        (CALLED + "if gate is open\ndone", 2, 'write "open"'),
    ],
    ids=lambda value: str(value)[-24:],
)
def test_a_mistake_has_its_line_and_cause(text, line, cause):
    with pytest.raises(Mistake) as caught:
        checking.check_cue(text, MANOR, "hall")
    assert cause in caught.value.cause
    assert str(caught.value).startswith(f"Line {line}: ")


def test_every_bad_line_is_found_at_once():
    assert [one.line for one in read(CALLED + "iff a is 1\ntell Fine.\nelse\nwait\nend")] == [2, 5]


def test_case_indents_and_curly_quotes_mean_nothing():
    plain = parse('when someone types "go on"\nif a is "b"\ntell Hm.\nend')
    fancy = parse("  WHEN Someone Types “go on”\r\n\tIF A IS “b”\n\xa0TELL Hm.")
    assert (plain.triggers, plain.code) == (fancy.triggers, fancy.code)


@pytest.mark.parametrize(
    ("line", "names"),
    [
        ("when someone gives key to the cellar to Tom anywhere", ["key to the cellar", "Tom"]),
        ("when someone takes exit in", ["in"]),
        ("if exit way in is locked and they carry Tom’s key", ["way in", "Tom’s key"]),
        ("point exit in in Lift to Room to Let", ["Lift", "in", "Room to Let"]),
        ('"Open Hand" attacks', ["Open Hand"]),
        ("Teller says Tom says no.", ["Teller"]),
    ],
)
def test_where_a_name_ends(line, names):
    assert [name.text for name in parse(f"{CALLED}{line}\ndone").names] == names


def test_a_variable_that_nothing_sets_is_doubted_and_allowed():
    text = CALLED + "if recrod > 1 or record > 1\ntell {nmae}"
    assert checking.mistakes(text, MANOR, "hall") == []
    assert list(map(str, checking.doubts(text, MANOR, "hall"))) == [
        "Line 2: No cue sets recrod yet. Did you mean record?",
        "Line 3: No cue sets nmae yet. Did you mean name?",
    ]


def test_a_cue_for_the_whole_dream_may_name_any_rooms_exit():
    assert checking.mistakes("when someone takes exit up anywhere\ndone", MANOR, "hall") == []


def test_a_whole_dream_is_faulted_at_the_cue():
    checking.check_cues(manor(CALLED + "run chime"))
    with pytest.raises(Fault, match="In the cue test, at its line 2") as caught:
        checking.check_cues(manor(CALLED + "run chimes"))
    assert caught.value.path == ("rooms", "hall", "cues", 0, "text")


@pytest.mark.parametrize(("most", "steps"), [(200, 1), (15, 99)])
def test_a_dream_has_only_so_many_cues_and_steps(most, steps):
    def dream(count):
        cues = (CuePlan("one", CALLED + "done\n" * steps),) * count
        return replace(MANOR, rooms=(replace(HALL, cues=cues),))

    checking.check_cues(dream(most))
    with pytest.raises(Fault, match="at most 200 cues"):
        checking.check_cues(dream(most + 1))


def after(text, rename, **changes):
    return renamed(manor(text, **changes), [rename]).rooms[0].cues[0].text


def test_renaming_changes_the_name_and_nothing_else():
    text = (
        "WHEN someone looks at {0}\n# north\n  if exit “{1}” is locked  or exit {0} is hidden \n"
        "\ttell The north’s shut.\nlock exit north in Cellar"
    )
    rename, exits = Rename("exit", "hall", "north", "oak door"), (ExitPlan("oak door", "cellar"),)
    assert after(text.format("North", "north"), rename, exits=exits) == text.format(
        *["oak door"] * 2
    )


def test_another_rooms_exit_is_followed_only_where_it_is_meant():
    text = CALLED + "lock exit north\nlock exit {} in Cellar"
    assert after(text.format("north"), Rename("exit", "cellar", "north", "arch")) == text.format(
        "arch"
    )


@settings(max_examples=100)
@given(
    st.lists(
        st.sampled_from(["in", "and", "to", "says", "if", "usual", "is", "a:", "é", ")", "#1"]),
        min_size=1,
        max_size=3,
    ).map(" ".join)
)
def test_any_new_name_keeps_a_cue_working(new):
    text = (
        "when someone gives brass key to Old Tom\nOld Tom says Hm.\nemit in Great Hall: Hm.\n"
        "if exit north in Great Hall is open or exit north is hidden\ndescribe as moonlit"
    )
    for kind, old, change in (
        ("npc", "Old Tom", {"npcs": (NpcPlan(new),)}),
        ("room", "Great Hall", {"name": new}),
        ("exit", "north", {"exits": (ExitPlan(new, "cellar"),)}),
        ("variant", "moonlit", {"variants": (Thing(new),)}),
    ):
        plan = renamed(manor(text, **change), [Rename(kind, "hall", old, new)])
        checking.check_cues(plan)
        assert new in [name.text for name in parse(plan.rooms[0].cues[0].text).names]


def test_a_name_that_no_cue_could_spell_is_refused():
    new = '"A" says "B"'
    with pytest.raises(Refusal, match="could not use the new one"):
        after(
            CALLED + "Old Tom attacks", Rename("npc", "hall", "Old Tom", new), npcs=(NpcPlan(new),)
        )


LINES = [line.strip() for example in EXAMPLES for line in example.text.split("\n")]
PIECES = sorted({*" ".join(LINES).split(), *'"“{}()*:#\t\x1b\ud800ſİ٣', "", "9" * 12, "run", "not"})


@st.composite
def damaged_cues(draw):
    lines = draw(st.sampled_from(EXAMPLES)).text.split("\n")
    for _ in range(draw(st.integers(0, 3))):
        row = draw(st.integers(0, len(lines) - 1))
        words = lines[row].split(" ")
        words[draw(st.integers(0, len(words) - 1))] = draw(st.sampled_from(PIECES))
        lines[row] = draw(st.sampled_from([" ".join(words)] * 200 + LINES))
    return "\n".join(lines)


@settings(max_examples=400)
@given(damaged_cues() | st.text().map(CALLED.__add__))
def test_any_text_is_refused_clearly_or_runs_within_its_budget(text):
    promises.cue(text)
