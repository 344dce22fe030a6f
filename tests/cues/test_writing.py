"""Writing, renaming, trying and tracing cues."""

from django.db import connection
from django.test.utils import CaptureQueriesContext

PULL = 'when someone types "pull lever"'


def test_a_cue_is_composed_shown_deleted_and_brought_back(ada, bo):
    told = ada.do("compose cue chill", "when someone enters", "  tell It is 100% cold = bad.", ".")
    assert "You add the cue chill." in told
    assert "when someone enters\n  tell It is 100% cold = bad." in ada.do("cue chill")
    ada.do("cue name chill=cold", "cue delete cold")
    assert "[Dream]" not in bo.do("down", "up")
    ada.do("dream undo")
    assert "[Dream] It is 100% cold" in bo.do("down", "up")
    assert "would run `cue reset`" in ada.do("cue name cold=reset")


def test_a_mistake_is_refused_with_its_line(ada):
    assert "Line 2:" in ada.do("cue a=when someone enters%rtel Hello.")
    assert "Did you mean `Cellar`?" in ada.do("cue a=when someone enters%rmove them to Celar")
    assert "no cues yet" in ada.do("cues")


def test_a_rename_is_followed_and_a_deletion_refused(game, ada, bo, cue):
    cue(PULL, "hide exit down", "wait 5 seconds", "move them to Cellar")
    bo.do("pull lever")
    ada.do("exit name down=stairs", "stairs", "room name Crypt", "up")
    assert "hide exit stairs\nwait 5 seconds\nmove them to Crypt" in ada.do("cue test")
    game.wait(seconds=5)
    assert bo.room == "Crypt"
    for line in ("exit delete stairs", "room delete Crypt"):
        assert "would break a cue" in ada.do(line)
    ada.do("dream undo", "dream undo")
    assert "move them to Cellar" in ada.do("cue test")


def test_whoever_last_wrote_it_is_its_author(ada, bo, cue):
    cue(PULL, "hide exit down", "tell One.")
    ada.do("dream share Bo")
    bo.do("set emits on", "exit name down=stairs")
    assert bo.do("pull lever").endswith("[by Ada]")
    assert bo.do(f"cue test={PULL}%rtell Two.", "pull lever").endswith("Two. [by Bo]")
    ada.do("dream undo")
    assert bo.do("pull lever").endswith("One. [by Ada]")


def test_trying_keeps_nothing(game, ada, bo, cue):
    cue(PULL, "add 1 to n", "emit Number {n}.", "wait 1 hour", "move them to Cellar")
    told = ada.do("cue try test")
    assert "It reads: Number 1." in told
    assert "line 5: move them to Cellar" in told
    assert (ada.room, bo.heard()) == ("Hall", "")
    game.wait(hours=1)
    assert ada.room == "Hall"
    assert "Number 1." in bo.do("pull lever")


def test_a_trace_says_why_a_test_failed(ada, cue):
    cue(PULL, "add 1 to n", "if n > 3", "tell Many.")
    assert "test, line 3: n > 3 (it is 1): no" in ada.do("cue trace", "pull lever")
    assert ada.do("cue trace", "pull lever") == "-- Tracing is off."


def test_a_file_with_a_bad_cue_is_refused(ada):
    room = "[rooms.a]\nname = 'Pit'\n[[rooms.a.cues]]\nname = 'x'\n"
    file = f"format = 2\nname = 'Trap'\n{room}text = '''when someone enters\ngive cake'''\n."
    told = ada.do("dream import", file)
    assert "In the cue x, at its line 2" in told
    assert "ine 7" in told


def test_a_pose_that_matches_no_cue_makes_no_more_queries(ada, cue):
    def queries():
        ada.do(":warms up.")
        with CaptureQueriesContext(connection) as made:
            ada.do(":waves.")
        return len(made)

    without = queries()
    cue('when someone says "mellon" anywhere', "tell Heard.")
    assert queries() == without


def test_several_mistakes_are_told_at_once(ada):
    told = ada.do("cue two=when someone enters%rtel Hello%rwait ages")
    assert "Line 2" in told
    assert "Line 3" in told
