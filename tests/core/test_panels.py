"""The panels that a subscribed client is sent: right, private, cheap, and never stale."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from world.core import outbox, questions
from world.core.panels import sending
from world.core.runtime import faults
from world.text.events import Exit, Gauge, Order, Person, Typing

FULL_SET = [
    *("Me", "Commands", "Channels", "Scenes", "Viewing", "Room", "Order", "Typing", "Map"),
    *("Sheet", "Fight", "GmScreen", "Questions", "Inbox", "Backlog"),
]


def people(player):
    return {one.name: one.status for one in player.panels["Room"].people}


def mapped(player):
    return {room.name: (room.x, room.y) for room in player.panels["Map"].rooms}


def test_the_full_set_comes_on_subscribing_logging_in_and_switching(game, mira):
    assert mira.events == []
    assert mira.subscribe().event_names == FULL_SET
    mira.do("character new Wren", "character play Wren")
    assert mira.event_names[-len(FULL_SET) :] == FULL_SET
    assert mira.panels["Me"].name == "Wren"
    early = game.visitor().subscribe()
    assert early.events == []
    early.do("create Tobias correct-horse-9")
    assert early.event_names == FULL_SET


def test_unsubscribing_stops_them(mira, tobias):
    mira.subscribe().signal("Events", on=False)
    tobias.do(":waves.", "retcon", "home")
    assert mira.events == []


def test_what_changes_nothing_sends_nothing(mira, tobias):
    mira.subscribe().do("look", "who", "ooc Hello.", "go nowhere", "desc Tall.")
    assert mira.events == []


def test_a_failed_command_leaves_the_panels_alone(game, mira, monkeypatch):
    mira.subscribe()
    with monkeypatch.context() as patch:
        patch.setattr(faults, "log", lambda error: "0")
        patch.setattr("world.social.channels.release_held", lambda _: 1 / 0)
        assert "did nothing" in mira.do("home")
    assert mira.events == []
    game.check_panels()


def test_a_pose_that_is_rolled_back_is_not_counted_in_the_order(game, mira, tobias, monkeypatch):
    mira.subscribe().do(":sits.")
    with monkeypatch.context() as patch:
        patch.setattr(faults, "log", lambda error: "0")
        patch.setattr("world.sheets.health.posed_in", lambda _: 1 / 0)
        assert "did nothing" in tobias.do(":stands.")
    assert mira.subscribe().panels["Order"] == Order(("Tobias",), ("Mira",))


def test_a_fault_in_one_panel_is_logged_and_costs_only_that_panel(mira, monkeypatch):
    mira.subscribe()
    logged = []
    monkeypatch.setattr(faults, "log", logged.append)
    monkeypatch.setitem(sending.builders(), "Room", lambda _: 1 / 0)
    mira.do("home")
    assert list(map(type, logged)) == [ZeroDivisionError]
    assert mira.event_names == ["Map"]
    assert mira.room == mira.panels["Map"].rooms[mira.panels["Map"].here].name


def test_who_is_here_follows_afk_idleness_links_and_ignoring(game, mira, tobias):
    assert mira.subscribe().panels["Room"].people == (
        Person("Mira", "here", is_you=True),
        Person("Tobias", "here", is_you=False),
    )
    tobias.do("afk")
    assert people(mira)["Tobias"] == "afk"
    tobias.do("look")
    game.wait(hours=1, active=[mira])
    assert people(mira) == {"Mira": "here", "Tobias": "idle"}
    tobias.do("nonsense")
    assert people(mira)["Tobias"] == "here"
    tobias.drop()
    assert people(mira)["Tobias"] == "link lost"
    mira.do("ignore Tobias")
    assert (people(mira), mira.panels["Room"].ignored) == ({"Mira": "here"}, 1)
    game.wait(hours=1, active=[mira])
    assert mira.panels["Room"].ignored == 0


def test_a_timestop_is_run_by_its_buttons(game, mira):
    [call] = mira.subscribe().panels["Room"].timestop.actions
    mira.do(call.command)
    running = mira.panels["Room"].timestop
    assert running.until == mira.session.character.room.timestop.runs_until.timestamp() * 1000
    mira.do(running.actions[-1].command)
    assert mira.panels["Room"].timestop.state == "ended"
    game.wait(minutes=1)
    assert mira.panels["Room"].timestop.state == "none"
    mira.do("home")
    assert mira.panels["Room"].timestop is None


def test_the_order_follows_poses_and_retcons(mira, tobias, wren):
    wren.subscribe().do("goto Tavern")
    assert wren.panels["Order"] == Order()
    mira.do(":sits.")
    tobias.do(":stands.")
    assert wren.events == [Order(("Wren",), ("Mira", "Tobias"))]
    tobias.do("retcon")
    assert wren.panels["Order"] == Order(("Tobias", "Wren"), ("Mira",))


@pytest.mark.parametrize("names", ["open", "introduced"])
def test_subscribers_add_no_query_to_a_pose_and_one_event_if_alike(game, keeper, names):
    keeper.do(f"group set Goldwyn names={names}", "home")
    players = [game.create(name, "goto Goldwyn", "yes") for name in ("Mira", "Tobias", "Wren")]
    sent = []

    def pose():
        players[1].do(":warms up.")
        sent.clear()
        with CaptureQueriesContext(connection) as queries:
            players[0].do(":waves.")
        return len(queries)

    outbox.deliver_through(lambda batch: (sent.extend(batch), game.deliver(batch)))
    # An author's portrait is read at their first pose.
    pose()
    unwatched = pose()
    for player in players:
        player.subscribe()
    players[2].do(":sits.")
    assert pose() == unwatched
    assert [one.event.name for one in sent if one.event] == ["Order"] * (
        1 if names == "open" else 3
    )


def test_no_panel_gives_a_stranger_s_name(game, keeper, mira, tobias):
    keeper.do("group set Goldwyn names=introduced", "home")
    game.roll_freely(3)
    mira.do("goto Goldwyn", "yes", "shortdesc a tall hare", "sheet pregen")
    tobias.do("goto Goldwyn", "yes", "sheet pregen")
    mira.do(":bows.")
    tobias.do("attack tall hare")
    mira.do("yes", "attack", "attack")
    mira.signal("Typing", on=True)
    assert tobias.subscribe().panels["Typing"] == Typing(("a tall hare",))
    assert tobias.panels["Order"].posed == ("a tall hare",)
    assert "a tall hare" in [one.name for one in tobias.panels["Fight"].fighters]
    # The Timestop is OOC, and names whoever called it.
    assert "Mira" not in repr(tobias.panels)
    mira.do("introduce")
    assert "Mira" in people(tobias)
    game.check_panels()


def test_hidden_exits_and_what_lies_past_them_are_for_builders(mira, tobias):
    mira.do("dream new Keep", "dream open", "room name Hall", "dig Yard=east,west", "west")
    mira.do("dig Vault=trapdoor,up", "room go Hall", "exit hide trapdoor")
    tobias.subscribe().do("goto Keep")
    assert tobias.panels["Room"].exits == (Exit("east", "go east", False, False),)
    assert mapped(tobias) == {"Hall": (0, 0), "Yard": (1, 0)}
    assert "trapdoor" not in repr(tobias.panels)
    mira.do("dream share Tobias")
    assert tobias.panels["Room"].exits[1] == Exit("trapdoor", "go trapdoor", True, False)
    assert mapped(tobias) == {"Hall": (0, 0), "Yard": (1, 0), "Vault": (0, 1)}
    mira.do("dream unshare Tobias", "exit lock east=Mira")
    assert list(mapped(tobias)) == ["Hall"]


def test_the_map_s_commands_lead_where_they_say(mira):
    chart = mira.subscribe().panels["Map"]
    nearby = next(room for room in chart.rooms if room.command)
    mira.do(nearby.command)
    assert mira.room == nearby.name == chart.rooms[mira.panels["Map"].here].name


def test_the_sheet_is_one_s_own_and_follows_harm_and_rest(game, keeper, mira):
    keeper.subscribe()
    assert mira.subscribe().panels["Sheet"].state == "no rules"
    mira.do("goto Goldwyn", "yes")
    mira.do(mira.panels["Sheet"].actions[0].command)
    assert mira.panels["Sheet"].gauges == (Gauge("Hit points", 15, 15),)
    assert "Attacks" in [section.title for section in mira.panels["Sheet"].sections]
    keeper.do("gm harm Mira=3 energy")
    assert mira.panels["Sheet"].gauges[0].now < 15
    assert keeper.panels["Sheet"].state == "none"
    game.wait(days=30, active=[mira])
    assert mira.panels["Sheet"].gauges[0].now == 15


def test_me_says_when_lines_are_being_captured(mira):
    mira.subscribe().do("compose")
    assert mira.panels["Me"].is_capturing
    mira.do("Mira waves.", ".")
    assert not mira.panels["Me"].is_capturing


def test_commands_say_which_take_several_lines(mira):
    commands = mira.subscribe().panels["Commands"]
    assert {"look", "dream map", "p"} <= set(commands.names)
    assert {"pose", "dream import"} <= set(commands.multiline)
    assert "look" not in commands.multiline


@pytest.mark.parametrize("line", [":waves.", "home", "nonsense"])
def test_typing_is_shown_to_others_until_the_next_line(mira, tobias, line):
    mira.subscribe(), tobias.subscribe()
    mira.signal("Typing", on=True)
    assert (tobias.events, mira.events) == ([Typing(("Mira",))], [])
    mira.do(line)
    assert tobias.panels["Typing"] == Typing()


def test_typing_that_begins_again_at_once_is_shown_a_little_late(game, mira, tobias):
    tobias.subscribe()
    for is_on in (True, False, True):
        mira.signal("Typing", on=is_on)
    assert tobias.panels["Typing"] == Typing()
    game.wait(seconds=2)
    assert tobias.panels["Typing"] == Typing(("Mira",))


def test_typing_lapses_unless_renewed_and_cannot_be_made_to_flicker(game, mira, tobias):
    tobias.subscribe()
    flickers = 0
    for is_on in [True, False] * 10:
        mira.signal("Typing", on=is_on)
        flickers += len(tobias.events)
    assert flickers == 2
    for _ in range(2):
        game.wait(seconds=20)
        mira.signal("Typing", on=True)
    game.wait(seconds=29)
    assert tobias.panels["Typing"] == Typing(("Mira",))
    game.wait(seconds=1)
    assert tobias.events == [Typing()]


@pytest.mark.parametrize(
    ("who", "line"),
    [("Mira", "set typing off"), ("Tobias", "ignore Mira"), ("Keeper", "staff mute Mira=1 hour")],
)
def test_typing_is_not_shown_for_the_private_the_ignored_or_the_muted(
    keeper, mira, tobias, who, line
):
    {"Mira": mira, "Tobias": tobias, "Keeper": keeper}[who].do(line)
    tobias.subscribe()
    mira.signal("Typing", on=True)
    assert tobias.events == []


def test_one_asker_cannot_crowd_out_everyone_else_s_questions(mira, tobias, wren):
    tobias.do("afk")
    for _ in range(questions.MOST_FROM_ONE):
        mira.do(":sits.", "scene end", "scene share")
    assert "10 questions waiting for Tobias" in mira.do("summon Tobias", "consent Tobias=A hug")
    wren.do("consent Tobias=A hug")
    assert "Wren asks" in tobias.heard()


EVENING = """
Mira: dream new Keep | dream open | room name Hall | dig Yard=east,west | prop well=Deep.
Tobias: goto Keep | :arrives. | scene title Arrival | pronouns he/him | afk | east
Wren: goto Keep | timestop | timestop end | WAIT | set typing off | channel mute Public
Mira: dig Vault=trapdoor,up | exit hide trapdoor | dream share Wren | dream name Castle
Mira: dream undo | room ooc | room ic | dream unshare Wren | summon Tobias | WAIT
Mira: group new Lists | group set Lists rules=furre cool=2 | dream group Lists
Tobias: yes | west | sheet new | sheet pregen
Wren: yes | sheet pregen | ignore Mira | unignore Mira
Mira: channel new Lists=Horn | npc new Bandit | gm harm Wren=2 energy | emit Thunder.
Mira: gm strike Mira | group set Lists names=introduced | exit lock east=group Lists
Wren: yes | shortdesc a wren | :hops. | introduce | attack Bandit | pass | yield | WAIT
Mira: npc remove Bandit | gm reset Wren | group set Lists rules=furryfaire | scene end
Tobias: yes | sheet pregen | consent Wren=A duel | stop | goto Castle | group leave Lists
Mira: channel close Horn | dream unseal | WAIT | dream ban Tobias | dream give Wren
Wren: no 1 | yes | dream delete | yes | dream restore | character new Finch | character play Finch
Wren: goto Tavern | :peers in. | quit
"""


def test_no_panel_is_ever_stale_through_a_long_mixed_evening(game, mira, tobias, wren):
    game.roll_freely(11)
    players = {"Mira": mira.subscribe(), "Tobias": tobias.subscribe(), "Wren": wren.subscribe()}
    changed = set()
    for turn in EVENING.strip().splitlines():
        name, lines = turn.split(": ", 1)
        for line in lines.split(" | "):
            if line == "WAIT":
                game.wait(minutes=15, active=players.values())
            else:
                shown = players[name].do(line)
                assert all(getattr(one, "tone", "") != "refusal" for one in players[name].blocks), (
                    shown
                )
            changed.update(*(player.event_names for player in players.values()))
            game.check_panels()
    for _ in range(3):
        game.wait(hours=4)
        game.check_panels()
    assert changed >= set(FULL_SET) - {"Typing"}
