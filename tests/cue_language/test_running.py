import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from tests.support.cue_stage import Notebook
from world.cue_language import running
from world.cue_language.examples import EXAMPLES
from world.cue_language.matching import Phrases
from world.cue_language.mistakes import Mistake
from world.cue_language.parsing import parse
from world.cue_language.tree import is_time_of_day
from world.text.message import Refusal

EXAMPLE = {example.name: example.text for example in EXAMPLES}


def cue(*lines):
    return "\n".join(["when called", *lines])


def test_text_is_filled_in_once_and_kept_as_written():
    text = cue("set said to words", "emit In short:  “{Words}” {said}, {{name}} {They}’d {nil}100%")
    assert Notebook().play(text, "{name}") == ["emit In short:  “{name}” {name}, {name} She’d 100%"]


def test_speech_loses_only_the_quotes_round_the_whole_of_it():
    text = cue("Old Tom says “Hm.”", 'Old Tom says "A" or "B"', "emit in Great Hall: He says: no")
    assert Notebook().play(text) == [
        "says Old Tom: Hm.",
        'says Old Tom: "A" or "B"',
        "emit Great Hall: He says: no",
    ]


@pytest.mark.parametrize(
    ("test", "holds"),
    [
        ('gate is "OPEN!"', True),
        ('gate is not "open"', False),
        ("unset is 0", True),
        ('unset is ""', True),
        ("gate is 0", False),
        ("gate > 0", False),
        ("their gate is gate", False),
        ("ten > nine", True),
        ("ten <= 9", False),
        ('words contains "an echo"', True),
        ('words contains "ech"', False),
        ("words contains unset", False),
        ("ten is 10 or ten is 1 and nine is 1", True),
        ("(ten is 10 or ten is 1) and nine is 1", False),
        ("they don’t carry key", True),
        ("chance 0%", False),
        ("chance 1%", True),
    ],
)
def test_a_test(test, holds):
    stage = Notebook(values={"gate": "open", "ten": "10", "nine": 9})
    assert bool(stage.play(cue(f"if {test}", "tell Yes."), "It is An Echo.")) == holds


def joined(inner):
    return st.tuples(
        inner, st.sampled_from(["and", "or"]), inner, st.sampled_from(["", "not "])
    ).map(lambda parts: f"{parts[3]}({parts[0]} {parts[1]} {parts[2]})")


@settings(max_examples=150)
@given(
    st.recursive(st.sampled_from("ABCD"), joined, max_leaves=4), st.sets(st.sampled_from("ABCD"))
)
def test_conditions_agree_with_pythons_and_ask_no_more_than_it_does(condition, true):
    written = condition.translate({ord(one): f"they pass {one}" for one in "ABCD"})
    assume("((((" not in written.replace("not ", "("))
    asked = []
    python = condition.translate({ord(one): f"passes('pass {one}')" for one in "ABCD"})
    stage = Notebook(f"pass {one}" for one in true)
    expected = eval(python, {"passes": lambda one: asked.append(one) or one in stage.facts})
    assert stage.play(cue(f"if {written}", "tell True", "else", "tell False")) == [
        f"tell {expected}"
    ]
    assert stage.asked == asked


def test_dice_before_a_question_are_not_rolled_again():
    text = cue('if they pass Luck and they agree to "Go, {name}?" and they carry key', "tell In.")
    stage = Notebook(["pass Luck", "carry key"])
    assert stage.play(text) == ["asking Go, Mira?", "tell In."]
    assert stage.asked == ["pass Luck", "carry key"]
    assert stage.play(text, agreed=False) == ["asking Go, Mira?"]


def test_a_wait_deep_in_a_choice_of_a_called_cue_goes_on_from_there():
    inner = cue(
        *(
            "one of",
            "tell First.",
            "if x is 0",
            "set x to 1",
            "wait 1 hour",
            "tell {words}",
            "done",
        ),
        *("else", "tell Else.", "end", "tell Third.", "end", "tell After."),
    )
    stage = Notebook(rolls=[1], cues={"inner": inner})
    assert stage.play(cue("run inner", "run off", "tell Back."), "Kept.") == [
        "waiting 3600",
        "tell Kept.",
        "tell Back.",
    ]


def test_a_wait_outlasts_a_renaming_and_no_other_edit():
    stage = Notebook(cues={"inner": cue("wait 1 day", "give key")})
    waiting = stage.run(cue("run inner"))
    assert stage.resume(cue("run inner", "tell New."), waiting).kind == "stale"
    stage.cues = {"other": cue("wait 1 day", "harm 9")}
    assert stage.resume(cue("run other"), waiting).kind == "stale"
    stage.cues = {"other": cue("wait 1 day", 'give "old key"')}
    assert stage.resume(cue("run other"), waiting).kind == "done"
    assert stage.done == ["give old key"]


def test_a_refusal_in_a_called_cue_ends_its_caller():
    stage = Notebook(cues={"guard": cue("refuse No.")})
    assert stage.play(cue("run guard", "tell Through.")) == ["refused No."]


def test_an_event_has_500_steps_and_20_lines_among_its_cues():
    stage, budget = Notebook(), running.Budget()
    counting = parse(cue(*["add 1 to n"] * 100))
    for _ in range(5):
        running.run(counting, stage, budget)
    with pytest.raises(Mistake, match="Line 2: One event may set off only 500 steps"):
        running.run(counting, stage, budget)
    assert stage.values == {"n": 500}
    with pytest.raises(Mistake, match=r"Line 22: .* only 20 lines"):
        stage.run(cue(*["tell Again."] * 21))
    assert len(stage.done) == 20


def test_a_cue_that_runs_itself_is_stopped():
    text = cue("run loop")
    with pytest.raises(Mistake, match=r"Line 2: In the cue loop, at its line 2: .* 8 deep"):
        Notebook(cues={"loop": text}).run(text)


def test_values_cannot_grow_without_end():
    stage = Notebook(values={"a": "x", "n": 1})
    stage.run(cue(*['set a to "{a}{a}"', "add n to n"] * 40, "subtract 2 from m"))
    assert stage.values == {"a": "x" * 200, "n": 999_999_999, "m": -2}


def test_what_the_game_refuses_fails_at_its_line():
    class Bare(Notebook):
        def act(self, act):
            raise Refusal("There is no key.")

    with pytest.raises(Mistake, match="Line 3: There is no key"):
        Bare().run(cue("tell Here.", "give key"))


def test_a_trace_says_why_a_test_failed():
    stage = Notebook(values={"gate": "shut"})
    stage.run(cue('if gate is "open" or they carry key', "tell A", "else", "  tell B"))
    assert stage.traced == [
        '2: gate is "open" (it is "shut"): no',
        "2: they carry key: no",
        "5: tell B",
    ]


def test_night_runs_past_midnight():
    assert [hour for hour in range(24) if is_time_of_day("night", hour)] == [
        *range(6),
        *range(20, 24),
    ]


def phrases(*whens):
    return Phrases((when, parse(f"when someone {when}\ndone")) for when in whens)


def test_the_closest_command_answers():
    pull, ask, about = 'types "pull the lever" shown', 'types "ask *"', 'types "ask Tom about *"'
    known = phrases(pull, ask, about)
    assert known.typed("PULL  lever!") == known.typed("pull a lever") == [(pull, "")]
    assert known.typed("ask tom about the Key") == [(about, "the Key")]
    assert known.typed("ask Tom") == [(ask, "Tom")]
    assert known.typed("ask") == known.typed("pull lever hard") == known.typed("pull") == []
    assert known.shown == ["pull the lever"]


def test_a_saying_is_whole_words_in_any_case():
    friend, fox = 'says "it\'s mellon"', 'says "狐"'
    known = phrases(friend, fox)
    assert known.said("Mira says, “IT’S... Mellon!”") == [friend]
    assert known.said("it's mellons") == []
    assert known.said("白い狐です") == [fox]


# For each example: how the stage is set, the words typed, and how each thing done begins.
PLAYS = [
    ("floor", {"rolls": [49, 2]}, "", ["tell The boards"]),
    ("floor", {"rolls": [50]}, "", []),
    ("bookcase", {}, "", ["emit Mira", "show passage", "waiting 120", "emit", "hide passage"]),
    ("bookcase", {"facts": ["exit passage shown"]}, "", ["tell"]),
    ("riddle", {}, "An echo?", ["emit", "move Treasury"]),
    ("riddle", {"values": {"their guesses": 2}}, "wind", ['tell "Not wind,"', "tell More"]),
    ("lock", {}, "", ["refused The gate"]),
    ("lock", {"facts": ["carry iron key"]}, "", ["tell The key"]),
    ("dusk", {"facts": ["time night"]}, "", ["describe moonlit", "ambient"]),
    ("dusk", {"facts": ["time night"], "values": {"sky": "dark"}}, "", []),
    (
        "dusk",
        {"facts": ["time day"], "values": {"sky": "dark"}},
        "",
        ["describe", "ambient The sky"],
    ),
    ("weather", {"rolls": [2]}, "", ["ambient Thunder"]),
    (
        "tube",
        {},
        "Tea!",
        ["emit Mira", 'emit Kitchen: The speaking tube whistles, and says: "Tea!"'],
    ),
    ("guests", {"facts": ["are Tobias"]}, "", ["says Footman: You"]),
    ("guests", {}, "", ["poses Footman: reads", "refused"]),
    ("ferry", {}, "", ["lock", "emit", "waiting 30", "point ashore/Far Bank", "unlock", "emit"]),
    ("ferry", {"values": {"ferry": "crossing"}}, "", ["refused"]),
    ("shop", {}, "", ["asking Buy", "charge 5", "give lantern", "says Old Tom: Keep"]),
    ("trap", {}, "", ["emit", "harm 3", "waiting 600", "ambient"]),
    ("trap", {"facts": ["pass Stealth-2"]}, "", ["tell You feel"]),
]


@pytest.mark.parametrize(("name", "setting", "words", "openings"), PLAYS, ids=[p[0] for p in PLAYS])
def test_an_example(name, setting, words, openings):
    done = Notebook(**setting).play(EXAMPLE[name], words)
    assert [one[: len(opening)] for one, opening in zip(done, openings, strict=True)] == openings


def test_every_example_is_played_and_two_need_approval():
    assert {name for name, *_ in PLAYS} == set(EXAMPLE)
    assert [name for name, text in EXAMPLE.items() if parse(text).touches_sheets] == [
        "shop",
        "trap",
    ]
