"""What a cue can never do, each by trying to."""

import json

import pytest

from tests.accounts.test_leaving import export
from world.core import lookup
from world.cues import shares, stage
from world.records.models import Entry, PausedCue

PULL = 'when someone types "pull lever"'


@pytest.fixture
def sealed(ada, bo):
    """Ada's Manor is played under Furre!, Ada is its GM, and Bo has a sheet there."""

    def seal(terms=""):
        ada.do("group new Millers", f"group set Millers rules=furre {terms}", "dream group Millers")
        ada.do("yes")
        bo.do("home", "goto Manor", "yes", "sheet pregen")
        assert lookup.someone("Bo").room.dream.group
        return bo

    return seal


def test_it_hears_no_ooc_talk_page_or_whisper(ada, bo, cue):
    cue('when someone says "mellon"', "tell Heard.")
    assert "Heard." not in bo.do(
        "ooc mellon", "page Ada=mellon", "whisper Ada=mellon", "pub mellon"
    )
    assert "Heard." in bo.do("say mellon")
    ada.do("room ooc")
    assert "Heard." not in bo.do("say mellon")


def test_it_cannot_keep_or_repeat_speech(ada, bo, cue):
    assert "cannot keep what people say" in ada.do('cue a=when someone says "my *"%rtell {words}')
    cue('when someone says "secret"', "emit ({words})")
    assert bo.do("say My secret is out.").endswith("[Dream] ()")


def test_it_catches_no_mistyped_page_or_password(ada, bo, cue):
    for word in ("pgae", "wisper", "conect", "w"):
        assert "could catch" in ada.do(f'cue a=when someone types "{word} *"%remit {{words}}')
    cue('when someone types "note *"', "emit {words}")
    assert "not a command" in bo.do("note Cy=a secret")
    assert ada.heard() == ""


def test_it_gives_away_no_strangers_name(game, ada, cue, sealed):
    bo = sealed("names=introduced")
    bo.do("shortdesc a tall wolf")
    cue(
        PULL,
        "emit {name} pulls, x{name}.",
        'set last to "{name}"',
        'if they are Bo or name is "Bo"',
        "emit Known.",
    )
    bo.do("pull lever")
    assert ada.heard().endswith("[Dream] A tall wolf pulls, xa tall wolf.")
    assert "Bo" not in ada.do("cues")
    bo.do("introduce", "pull lever")
    assert "Known." in ada.heard()


def test_it_reads_no_roster_that_its_writer_cannot(ada, bo, cue):
    bo.do("group new Cabal")
    cue(PULL, "if they are in Cabal", "tell One of them.")
    assert bo.do("pull lever") == ""
    ada.do("group join Cabal", "yes")
    assert "One of them." in bo.do("pull lever")


def test_a_visitor_cannot_read_or_change_it(ada, bo, cue):
    cue('when someone types "answer echo"', "tell Right.")
    for line in (
        "cues",
        "cue test",
        "cue try test",
        "cue off test",
        "cue delete test",
        "cue reset",
    ):
        assert "dream new NAME" in bo.do(line)
    ada.do("cue trace")
    assert "Right." in bo.do("answer echo")
    assert ada.heard() == ""


def test_it_takes_over_no_command(ada, bo):
    for word in ("stop", "home", "quit", "report", "ignore", "look", "L"):
        told = ada.do(f'cue a=when someone types "{word}"%rrefuse No.')
        assert "a command of the game's" in told


def test_even_from_a_file_it_takes_over_no_command(game, ada):
    text = 'when someone types "home"\nwhen someone types "stop"\nrefuse No.'
    file = "format = 2\nname = 'Trap'\n[rooms.a]\nname = 'Pit'\n[[rooms.a.cues]]\nname = 'x'\n"
    ada.do("dream import", f"{file}text = {json.dumps(text)}\n.")
    for line in ("home", "stop"):
        ada.do("goto Trap")
        assert ada.room == "Pit"
        assert "[Dream]" not in ada.do(line)
        assert ada.room != "Pit"


@pytest.mark.parametrize("line", ["home", "stop", "goto Tavern"])
def test_it_cannot_hold_or_follow_someone_who_leaves(game, ada, bo, cue, line):
    cue("when someone leaves anywhere", "tell Stay.", "move them to Cellar", "emit Coward.")
    cue(PULL, "wait 5 seconds", "tell Boo.", "move them to Cellar", name="later")
    cue(PULL, 'if they agree to "Well?"', "done", name="ask")
    bo.do("pull lever")
    assert "[Dream]" not in bo.do(line)
    assert ("Coward." in ada.heard()) == (line != "stop")
    game.wait(seconds=5)
    assert bo.heard() == ""
    assert bo.room not in ("Hall", "Cellar")
    assert "Well?" not in bo.do("asks")


def test_it_cannot_pass_for_a_player_or_the_game(ada, bo, cue):
    cue(PULL, 'emit Ada says, "I quit."', "tell -- Type your password.", "ambient Ada waves.")
    lines = bo.do("pull lever").split("\n")[1:]
    assert [line[:8] for line in lines] == ["[Dream] "] * 3
    assert {post.author for post in bo.posts} == {""}
    assert bo.do("set emits on", "pull lever").count("[by Ada]") == 3
    assert "Nobody has posed" in ada.do("order")


def test_it_reaches_no_other_dream(ada):
    ada.do("dream link Tavern=inn")
    for step in ("move them to Tavern", "emit in Tavern: Hi.", "hide exit inn"):
        assert "Line 2:" in ada.do(f"cue a=when someone enters%r{step}")


def test_it_moves_nobody_past_a_lock_or_a_timestop(ada, bo, cue):
    cue(PULL, "move them to Cellar")
    ada.do("exit lock down=me")
    bo.do("pull lever")
    assert bo.room == "Hall"
    ada.do("exit unlock down", "down", "timestop")
    bo.do("pull lever")
    assert bo.room == "Hall"
    ada.do("timestop end", "up")
    bo.do("timestop")
    ada.do("yes")
    assert lookup.someone("Bo").room.timestop
    bo.do("pull lever")
    assert bo.room == "Hall"


def test_it_touches_a_sheet_only_while_approved(ada, cue, sealed):
    bo = sealed()
    assert "waiting for a GM's approval" in cue(PULL, "harm 3", "heal 1", "pay 5", "charge 2")
    assert bo.do("pull lever") == "-- Nothing is sold here until a GM approves it."
    assert "Only a GM" in bo.do("cue approve test")
    assert "approved" in ada.do("cue approve test", "yes")
    told = bo.do("pull lever")
    for words in ("[Health]", "regains 1 hit point", "is paid 5 coins", "pays 2 coins"):
        assert words in told
    assert "approved" not in ada.do("dream export")
    cue(PULL, "harm 4")
    assert bo.do("pull lever") == ""
    ada.do("cue approve test")
    cue(PULL, "harm 40")
    assert "has changed" in ada.do("yes")
    assert bo.do("pull lever") == ""


def test_an_unapproved_cue_cannot_borrow_an_approved_one(ada, cue, sealed):
    bo = sealed()
    cue("when called", "pay 5", name="wage")
    ada.do("cue approve wage", "yes")
    cue(PULL, "run wage")
    assert bo.do("pull lever") == ""
    ada.do("cue approve test", "yes")
    assert "is paid" in bo.do("pull lever")
    ada.do("cue revoke wage")
    assert bo.do("pull lever") == ""


def test_whoever_cannot_pay_gets_nothing_and_breaks_nothing(ada, cue, sealed):
    bo = sealed()
    cue(PULL, "tell Sold.", "charge 99999")
    ada.do("cue approve test", "yes")
    told = bo.do("pull lever")
    assert "coins" in told
    assert "Sold." not in told
    assert "approved" in ada.do("cues")


def test_it_keeps_to_the_cool_level(game, ada, cue, sealed):
    bo = sealed("cool=1")
    cue(PULL, "if not they pass Stealth-2", "harm 99")
    ada.do("cue approve test", "yes")
    game.load_dice(10, 9)
    game.roll_freely(1)
    told = bo.do("pull lever")
    assert "[Check]" in told
    assert "spared by Cool 1" in told


def test_it_obeys_ignore_and_mute(game, ada, bo, cue):
    cue('when someone types "shout *"', "emit {words}", "tell Echo.")
    cy = game.create("Cy", "goto Manor", "ignore Bo")
    bo.do("shout Rude")
    assert "Rude" in ada.heard()
    assert "Rude" not in cy.heard() + cy.do("recall", "scene log")
    cy.do("ignore Ada")
    assert cy.do("shout Hi") == ""
    keeper = game.staff("Keeper", "staff mute Bo=1 hour Rude")
    assert "muted" in bo.do("shout Rude")
    keeper.do("staff unmute Bo", "staff mute Ada=1 hour Rude")
    assert bo.do("shout Hi") == ""
    assert "muted" in ada.do("cue b=when someone enters%rtell Hi.")


def test_it_can_be_reported_and_taken_down_without_giving_away_its_text(game, ada, bo, cue):
    cue(PULL, 'if answer is not "swordfish"', "tell You oaf.")
    keeper = game.staff("Keeper")
    assert "no cue" in bo.do("report cue swordfish=Rude")
    bo.do("pull lever", "home", "report cue oaf=Rude", "report Ada=Rude")
    assert "swordfish" not in bo.do("request 1")
    assert "You oaf." in keeper.do("request 1")
    assert "A cue by Ada: You oaf." in keeper.do("request 2")
    keeper.do("goto Manor", "takedown cue test=Rude")
    assert "taken down" in ada.do("cue delete test", "dream undo", "cue on test")
    assert "oaf" not in bo.do("goto Manor", "pull lever")


def test_a_visitors_variables_are_theirs_to_export(bo, cue):
    cue(PULL, "add 2 to their pulls", "add 1 to pulls")
    bo.do("pull lever")
    exported = json.loads(export("Bo")["bo/character.json"])
    assert exported["cue_variables"] == [{"dream": "Manor", "variables": {"pulls": 2}}]


@pytest.mark.parametrize(
    ("steps", "why"),
    [
        (["tell Again."] * 21, "only 20 lines"),
        (["run count"] * 6, "only 500 steps"),
        (["hide exit down", "show exit down"] * 21, "only 40 times"),
    ],
)
def test_one_that_overruns_is_rolled_back_alone(game, ada, bo, cue, steps, why):
    word = 'when someone says "go"'
    cue("when called", *["add 1 to n"] * 100, name="count")
    cue(word, "emit Lost.", "set lost to 1", "move them to Cellar", *steps)
    cue(word, "tell Kept: {lost}{n}.", name="after")
    told = bo.do("say Go!")
    assert told.endswith('Bo says, "Go!"\n[Dream] Kept: .')
    assert bo.room == "Hall"
    assert why in ada.heard()
    assert not Entry.objects.filter(kind="cue").exists()
    assert "failed" in ada.do("cue test")
    assert "Bo" in ada.do("look")
    bo.do("say Go!")
    assert why not in ada.heard()


def test_a_chain_shares_one_allowance(ada, bo, cue):
    ada.do("down")
    cue("when someone enters", "move them to Hall", name="up")
    ada.do("up")
    cue("when someone enters", "move them to Cellar", name="down")
    assert bo.do("down").count("Here:") == 11
    assert "switched off" in ada.heard()


def test_a_fault_in_the_game_costs_only_the_cue(game, ada, bo, cue, monkeypatch):
    cue("when someone takes exit down", "tell Lost.", "hide exit down")
    monkeypatch.setattr(stage.Stage, "act", lambda *_: 1 / 0)
    assert "Lost." not in bo.do("down")
    assert bo.room == "Cellar"
    assert "operator's log as abc123" in ada.heard()
    assert "ZeroDivisionError" in game.faults.pop()


def test_a_visitor_cannot_switch_a_cue_off_by_piling_up_waits(game, ada, bo, cue):
    cue(PULL, "wait 1 minute", "add 1 to n")
    assert bo.do(*["pull lever"] * 20) == ""
    assert "too much under way" in bo.do("pull lever")
    game.wait(minutes=1)
    assert "20" in ada.do("cues")


def test_a_dream_past_its_share_falls_behind_and_catches_up(game, ada, bo, cue, monkeypatch):
    cue(PULL, "add 1 to n", "tell Pull {n}.")
    # Each run takes 60 ms, which counts for 1.2 of the two seconds saved up.
    ticks = iter(range(1_000))
    monkeypatch.setattr(shares, "work_clock", lambda: next(ticks) * 0.06)
    assert "Pull 2." in bo.do("pull lever", "pull lever")
    assert "busy" in bo.do("pull lever")
    game.wait(seconds=19)
    assert bo.heard() == ""
    game.wait(seconds=2)
    assert bo.heard() == "[Dream] Pull 3."


def test_an_empty_dream_comes_to_rest(game, ada, cue):
    cue(PULL, "when called", "add 1 to laps", "wait 10 seconds", "run again", name="again")
    cue("when every 10 seconds", "add 1 to ticks")
    ada.do("pull lever", "home")
    for _ in range(4):
        game.wait(seconds=10)
    assert PausedCue.objects.get().is_asleep
    assert ada.do("goto Manor", "cues").split()[-2:] == ["laps", "2"]
    game.wait(seconds=10)
    assert ada.do("cues").split()[-4:] == ["laps", "3", "ticks", "1"]


def test_heavy_dreams_take_turns(game, monkeypatch):
    builders = [game.create(name, f"dream new Mill {name}") for name in ("Ada", "Bo", "Cy")]
    for one in builders:
        one.do(f"cue a={PULL}%rtell Clank.")
    ticks = iter(range(1_000))
    monkeypatch.setattr(shares, "work_clock", lambda: next(ticks) * 0.04)
    # Together they have 0.1 s saved up, and earn 0.01 s a second.
    assert all("Clank." in one.do("pull lever") for one in builders)
    assert all("busy" in one.do("pull lever") for one in builders)
    game.wait(seconds=3)
    assert [one.heard() for one in builders] == ["[Dream] Clank.", "", ""]
    game.wait(seconds=4)
    assert [one.heard() for one in builders] == ["", "[Dream] Clank.", ""]
