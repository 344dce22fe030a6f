"""What docs/developers/evennia.md promises to someone who writes as Evennia's own docs teach."""

import re
from pathlib import Path

import evennia
import pytest
from django.conf import settings
from evennia.commands.cmdhandler import CMD_NOMATCH
from evennia.commands.cmdset import CmdSet
from evennia.commands.command import Command, InterruptCommand
from evennia.commands.default.muxcommand import MuxAccountCommand, MuxCommand
from evennia.objects.models import ObjectDB
from evennia.utils.create import create_object
from msgspec.structs import replace

from commands import base
from server.game.prepare import prepare
from tests.support import typeclasses as theirs
from typeclasses import choosing, sessions
from typeclasses.rooms import Room
from typeclasses.unsupported import Unsupported
from world.config import Typeclasses
from world.core import Feature, features, lookup
from world.text.message import Refusal

HERO, CHAMBER = theirs.Hero.path, theirs.Chamber.path


@pytest.fixture
def install(game, monkeypatch):
    def install(*commands):
        every = (*features.installed(), Feature(name="theirs", commands=commands))
        monkeypatch.setattr(features, "installed", lambda: every)
        sessions._shared_command_set.cache_clear()

    yield install
    sessions._shared_command_set.cache_clear()


def command(key, func, parent=Command, **more):
    return type("Cmd", (parent,), {"key": key, "func": func, **more})


def saying(key, text, **more):
    return command(key, lambda self: self.msg(text), **more)


def cmdset(*commands, **options):
    return type("Set", (CmdSet,), {"at_cmdset_creation": lambda it: it.add(commands), **options})


def me(player):
    return player.session.character


SHOUT = command("shout", lambda it: it.caller.location.msg_contents(f"{it.caller}:{it.args}"))


@pytest.fixture
def bow(install):
    """The example in the docs, as it stands there."""
    page = (Path(__file__).parents[2] / "docs/developers/evennia.md").read_text()
    example = {}
    exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], example)
    install(*example["FEATURE"].commands, SHOUT)


@pytest.fixture
def masked(game, mira, tobias):
    game.create("Host", "dream new Ball", "dream open", "group new Masks").do(
        "group set Masks names=introduced", "dream group Masks"
    )
    mira.do("goto Ball", "yes", "shortdesc a tall hare")
    tobias.do("goto Ball", "yes", "shortdesc a grey fox")


@pytest.fixture
def choose(game, monkeypatch):
    def choose(**paths):
        chosen = replace(settings.DREAMHALL, typeclasses=Typeclasses(**paths))
        monkeypatch.setattr(settings, "DREAMHALL", chosen)

    return choose


@pytest.fixture
def calls(mira, tobias, choose):
    """With the operator's classes in force, over a game that was begun without them."""
    choose(character=HERO, room=CHAMBER)
    choosing.apply()
    mira.do("dream new Burrow", "dig Cellar=down,up", "dream open")
    tobias.do("goto Burrow")
    theirs.calls.clear()
    return theirs.calls


class TestCommands:
    def test_each_reader_gets_their_own_wording(self, bow, game, mira, tobias):
        wren = game.create("Wren", "goto Tavern")
        assert mira.do("bow tob") == "-- You bow to Tobias."
        assert tobias.heard() == "-- Mira bows to you."
        assert wren.heard() == "-- Mira bows to Tobias."
        assert mira.do("bow nobody") == "-- Could not find 'nobody'."

    def test_the_docstring_is_the_help(self, bow, mira):
        assert "Bow to someone" in mira.do("help bow")
        assert "bow" in mira.do("commands")
        assert "bow" in mira.subscribe().panels["Commands"].names

    def test_the_steps_run_in_order(self, install, mira):
        class CmdSteps(Command):
            key, aliases = "+steps", ["st-2"]

            def at_pre_cmd(self):
                self.msg(f"pre {self.cmdstring}")
                return "abort" in self.args

            def parse(self):
                self.msg(f"parse [{self.args}]")
                if "interrupt" in self.args:
                    raise InterruptCommand

            def func(self):
                self.session.msg(f"func {self.session.puppet.key} {self.account.username}")

            def at_post_cmd(self):
                self.account.msg("post")

        install(CmdSteps)
        assert mira.do("+Steps a") == "-- pre +steps\n-- parse [ a]\n-- func Mira Mira\n-- post"
        assert mira.do("st-2 abort") == "-- pre st-2"
        assert mira.do("steps interrupt") == "-- pre steps\n-- parse [ interrupt]"
        assert "not a command" in mira.do("stepsister")

    @pytest.mark.parametrize("parent", [MuxCommand, MuxAccountCommand])
    def test_mux_syntax(self, install, mira, parent):
        install(command("@mux", lambda it: it.msg(f"{it.switches} {it.lhslist} {it.rhs}"), parent))
        assert mira.do("@mux/a/b x, y = z") == "-- ['a', 'b'] ['x', 'y'] z"

    def test_a_prefix_tells_theirs_from_ours(self, install, mira):
        install(saying("+who", "Theirs."))
        assert mira.do("+who") == "-- Theirs."
        assert "Mira" in mira.do("who")

    def test_locks(self, install, game, mira):
        class Ours(base.Command):
            key, locks = "decree", "cmd:perm(Admin)"

            def run(self):
                self.caller.msg("Done.")

        install(saying("smite", "Done.", locks="cmd:perm(Builder)"), Ours)
        keeper = game.staff("Keeper")
        for word in ("smite", "decree"):
            assert "not a command that you can use" in mira.do(word)
            assert word not in mira.do("commands")
            assert keeper.do(word) == "-- Done."

    @pytest.mark.parametrize("error", [Refusal("No."), KeyError()])
    def test_a_failure_leaves_no_trace(self, install, game, calls, mira, tobias, error):
        def func(self):
            self.caller.db.coins = 2
            self.caller.record.change(pronouns="it/its")
            self.caller.cmdset.add(theirs.Bell)
            self.caller.location.msg_contents("Clink.")
            raise error

        install(command("spend", func))
        me(mira).db.coins, me(mira).ndb.mood = 5, "calm"
        assert "Clink" not in mira.do("spend") + tobias.heard()
        assert (me(mira).db.coins, me(mira).ndb.mood) == (5, "calm")
        assert me(mira).record.pronouns != "it/its"
        assert "not a command" in mira.do("ring")
        assert len(game.faults) == isinstance(error, KeyError)
        game.faults.clear()

    def test_execute_cmd(self, install, mira, tobias):
        install(command("cheer", lambda self: self.execute_cmd(":cheers.")))
        mira.do("cheer")
        assert "Mira cheers." in tobias.heard()

    def test_a_menu(self, install, mira):
        nodes = {
            "start": lambda caller: ("Tea?", [{"key": "please", "goto": "end"}]),
            "end": lambda caller: ("Here you are.", None),
        }
        install(command("tea", lambda self: evennia.EvMenu(self.caller, nodes)))
        assert "Tea?" in mira.do("tea")
        assert "Here you are." in mira.do("please")
        assert "Mira waves." in mira.do(":waves.")


class TestMessages:
    def test_markup(self, mira):
        mira.heard()
        me(mira).msg("|rRed|n a||b |lclook|ltlink|le|/next \x1b[2J|500line")
        assert mira.heard() == "-- Red a|b link\n  | next line"
        me(mira).msg("|rRed", options={"raw": True})
        assert mira.heard() == "-- |rRed"

    def test_a_players_words_run_nothing(self, bow, mira, tobias):
        mira.do("shout $space(999999999) {you:999999999} {nope} }")
        assert tobias.heard() == "-- Mira: $space(999999999) {you:999999999} {nope} }"

    def test_too_many_functions(self, bow, mira):
        assert "the limit is 50" in mira.do("shout " + "$conj(be)" * 51)

    def test_exclude_and_pronouns(self, mira, tobias):
        mira.do("pronouns she/her")
        text = "$You() $conj(mind) $pron(your) step."
        me(mira).location.msg_contents(text, exclude=[me(mira)], from_obj=me(mira))
        assert (mira.heard(), tobias.heard()) == ("", "-- Mira minds her step.")

    def test_ignore(self, bow, mira, tobias):
        tobias.do("ignore Mira")
        assert mira.do("shout Hey") == "-- Mira: Hey"
        me(tobias).msg("Psst.", from_obj=me(mira))
        me(tobias).account.msg("Psst.", from_obj=me(mira))
        assert tobias.heard() == ""

    def test_mute(self, bow, game, mira, tobias):
        game.staff("Keeper").do("staff mute Mira=1 hour")
        assert "Staff have muted you" in mira.do("shout Hey")
        me(tobias).msg("Psst.", from_obj=me(mira))
        assert tobias.heard() == ""
        assert "Could not find" in mira.do("bow nobody")

    def test_strangers_stay_strangers(self, bow, masked, mira, tobias):
        assert "Could not find" in mira.do("bow Tobias")
        assert mira.do("bow fox") == "-- You bow to a grey fox."
        assert tobias.heard() == "-- A tall hare bows to you."
        mira.do("shout Hey")
        assert tobias.heard() == "-- A tall hare: Hey"


class TestCommandSets:
    @pytest.mark.parametrize(
        ("owner", "name", "is_shared"),
        [
            (me, "Mira", False),
            (lambda it: me(it).account, "Mira", False),
            (lambda it: me(it).location, "", True),
        ],
    )
    @pytest.mark.parametrize("persistent", [False, True])
    def test_adding_and_removing(self, game, mira, tobias, owner, name, is_shared, persistent):
        mira.subscribe()
        owner(mira).cmdset.add(theirs.Bell, persistent=persistent)
        assert "ring" in mira.panels["Commands"].names
        lookup.forget()
        assert mira.do("ring") == f"-- Ding, from {name or mira.room}."
        assert ("Ding" in tobias.do("ring")) == is_shared
        game.restart()
        mira = game.connect("Mira")
        assert ("Ding" in mira.do("ring")) == persistent
        owner(mira).cmdset.remove(theirs.Bell)
        assert "Ding" not in mira.do("ring")
        game.restart()
        assert "Ding" not in game.connect("Mira").do("ring")

    @pytest.mark.filterwarnings("ignore::DeprecationWarning:evennia.utils.logger")
    def test_a_stored_set_whose_plugin_has_gone(self, game, mira):
        me(mira).cmdset_storage = ["", "gone.Set", theirs.Bell.path]
        lookup.forget()
        shown = mira.do("ring")
        assert "gone.Set" in shown
        assert "Ding" in shown
        assert "No module named" in game.faults.pop()

    def test_a_rooms_set_stays_in_the_room(self, mira):
        me(mira).location.cmdset.add(theirs.Bell.path)
        mira.subscribe().do("home")
        assert "ring" not in mira.panels["Commands"].names
        assert "Ding" not in mira.do("ring")

    @pytest.mark.parametrize(
        ("options", "look", "ring", "who"),
        [
            ({}, "Dark", True, True),
            ({"priority": -1}, "Tavern", True, True),
            ({"priority": 2, "mergetype": "Replace"}, "Dark", True, False),
            ({"priority": 2, "mergetype": "Intersect"}, "Dark", False, False),
            ({"priority": 2, "mergetype": "Remove"}, "not a command", False, True),
            ({"key_mergetypes": {"Playing": "Replace"}}, "Dark", True, False),
        ],
    )
    def test_merging(self, mira, options, look, ring, who):
        me(mira).cmdset.add(cmdset(saying("look", "Dark."), theirs.CmdRing, **options))
        assert look in mira.do("look")
        assert ("Ding" in mira.do("ring")) == ring
        assert ("Mira" in mira.do("who")) == who

    def test_no_set_traps_a_player(self, mira, tobias):
        trap = [saying(key, "Trapped.") for key in (CMD_NOMATCH, "stop", "quit", "ignore")]
        me(mira).cmdset.add(cmdset(*trap, mergetype="Replace", priority=9))
        assert mira.do("home") == "-- Trapped."
        assert "You are ignoring" in mira.do("ignore Tobias")
        assert "You have stopped" in mira.do("stop")
        assert "Goodbye" in mira.do("quit")

    def test_no_exits_and_no_objs(self, mira):
        mira.do("dream new Burrow", "dig Cellar=down,up")
        me(mira).location.cmdset.add(theirs.Bell)
        me(mira).cmdset.add(cmdset(no_exits=True, no_objs=True))
        assert "cannot take an exit" in mira.do("down")
        assert "Ding" not in mira.do("ring")


class TestHooks:
    def test_a_move_calls_each_in_turn(self, calls, mira, tobias):
        start = mira.room
        mira.do("down")
        assert calls == [
            ("at_pre_move", "Cellar", "traverse", {}),
            ("at_object_leave", start, start),
            ("at_object_receive", "Cellar", start),
            ("at_post_move", start, "Cellar"),
        ]
        assert "creaks" not in tobias.do("down")
        assert "The door creaks for Tobias." in mira.heard()

    @pytest.mark.parametrize("line", ["down", "home", "goto Tavern"])
    def test_a_move_can_be_refused(self, calls, mira, line):
        me(mira).db.bonds = "rope"
        assert mira.do(line) == "-- The rope holds you."
        me(mira).db.bonds = "spell"
        assert mira.do(line) == "-- Something keeps you from going there."

    @pytest.mark.parametrize("is_ejected", [False, True])
    def test_nothing_blocks_stop_or_an_ejection(self, calls, game, mira, tobias, is_ejected):
        held = me(tobias)
        held.db.bonds = held.db.tethered = held.location.db.is_broken = True
        lookup.foyer().db.is_full = True
        mira.do("dream eject Tobias") if is_ejected else tobias.do("stop")
        assert me(tobias).location == lookup.foyer()
        broken, tethered = game.faults
        assert "KeyError" in broken
        assert "to undo `stop` or an ejection" in tethered
        game.faults.clear()

    def test_move_to_asks_the_door(self, calls, mira, tobias):
        burrow = me(mira).location
        assert me(tobias).move_to(lookup.foyer(), quiet=True, move_type="fall", depth=3)
        assert calls[0] == ("at_pre_move", lookup.foyer().key, "fall", {"depth": 3})
        assert "leaves" not in mira.heard()
        mira.do("dream ban Tobias", ":has a secret.")
        assert not me(tobias).move_to(burrow)
        assert tobias.heard() == "-- You are banned from that Dream."
        with pytest.raises(Unsupported, match="barred door"):
            me(tobias).location = burrow
        me(mira).location = lookup.foyer()
        assert mira.room == tobias.room

    def test_speech(self, calls, mira, tobias):
        assert 'Mira says, "Yesh, |r $You() {you}"' in mira.do("say Yes, |r $You() {you}")
        assert 'whispers, "Yesh"' in mira.do("whisper Tobias=Yes")
        assert calls == [("at_say", "Yesh, |r $You() {you}", False), ("at_say", "Yesh", True)]
        me(mira).db.gagged = True
        assert "keeps you from speaking" in mira.do("say Yes")
        assert tobias.heard() == ""
        assert "Mira shrugs." in mira.do(":shrugs.")

    def test_speech_in_a_slow_scene_stays_there(self, calls, mira, tobias):
        mira.do("scene new Salt")
        assert mira.do("scene 1=say Yes") == '[Scene 1] Mira says, "Yesh"'
        assert (calls, tobias.heard()) == ([("at_say", "Yesh", False)], "")

    def test_at_say_from_a_command(self, mira, tobias):
        me(mira).at_say("Posted.", msg_self=True)
        assert 'Mira says, "Posted."' in tobias.do("recall")
        me(mira).at_say("a|r {b} \\\\", msg_location="{object} sings: {speech}")
        assert tobias.heard() == "-- Mira sings: a|r {b} \\\\"

    def test_logging_in_and_out(self, calls, game, mira):
        room = mira.room
        mira.do("quit")
        assert "A bell rings for you." in game.connect("Mira").greeting
        assert calls == [("at_post_unpuppet", "Mira", "Mira"), ("at_object_receive", room, None)]


class TestChoosingTypeclasses:
    def test_there_and_back(self, calls, game, choose):
        assert type(me(game.create("Wren"))) is theirs.Hero
        choose()
        choosing.apply()
        assert set(ObjectDB.objects.values_list("db_typeclass_path", flat=True)) == {
            "typeclasses.characters.Character",
            "typeclasses.dreams.Dream",
            "typeclasses.rooms.Room",
        }

    def test_one_room_keeps_its_own_while_that_can_be_imported(self, mira):
        me(mira).location.swap_typeclass(CHAMBER)
        ObjectDB.objects.filter(pk=lookup.foyer().id).update(db_typeclass_path="gone.Room")
        choosing.apply()
        assert (type(me(mira).location), type(lookup.foyer())) == (theirs.Chamber, Room)

    @pytest.mark.parametrize(("path", "why"), [("gone.Room", "No module"), (HERO, "a subclass")])
    def test_a_bad_class_stops_the_start(self, choose, path, why):
        choose(room=path)
        said = []
        with pytest.raises(SystemExit):
            prepare(said.append)
        assert path in said[0]
        assert why in said[0]


class TestWhatCannotWork:
    @pytest.mark.parametrize(
        ("habit", "our_way"),
        [
            (lambda it: it.at_look(it.location), "execute_cmd"),
            (lambda it: setattr(it, "key", "Zed"), "own commands"),
            (lambda it: it.delete(), "own commands"),
            (lambda it: it.msg(prompt=">"), "panel"),
            (lambda it: it.move_to(None, to_none=True), "room to room"),
            (lambda it: it.location.exits, "room.record.exits"),
            (lambda it: create_object(key="Box", location=it.location, nohome=True), "records"),
            (lambda it: type("Dim", (Room,), {"__module__": "x", "at_desc": None}), "LookingAt"),
        ],
    )
    def test_it_names_our_way(self, mira, habit, our_way):
        with pytest.raises(Unsupported, match=our_way):
            habit(me(mira))

    def test_pausing(self, install, game, mira):
        install(command("ask", lambda self: (yield "Sure?")))
        assert "went wrong" in mira.do("ask")
        assert "world.core.questions" in game.faults.pop()

    def test_a_set_that_is_not_there(self, mira):
        with pytest.raises(ImportError):
            me(mira).cmdset.add("gone.Set")
