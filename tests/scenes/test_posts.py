"""What a post carries beside its words, and the events that change or restore posts."""

import re
from pathlib import Path

import msgspec
import pytest

from world.records.models import Channel
from world.social import channels
from world.text import events
from world.text.message import Conversation, Notice, Post, Throw

# 5 January 2030, 20:00 UTC, when every test's game begins.
START = 1_893_873_600_000


def posts(player):
    return [block for block in player.blocks if isinstance(block, Post)]


def words(post):
    return "".join(span.text for span in post.spans)


def test_each_example_in_the_docs_is_exactly_what_its_schema_holds():
    text = (Path(__file__).parents[2] / "docs/developers/events.md").read_text()
    examples = re.findall(r"```json (\w+)\n(.*?)```", text, re.DOTALL)
    assert {name for name, _ in examples} == {"Post", *re.findall(r"^### (\w+)", text, re.M)}
    for name, example in examples:
        event = msgspec.json.decode(example, type=getattr(events, name))
        assert msgspec.json.decode(msgspec.json.encode(event)) == msgspec.json.decode(example)


def test_a_post_keeps_its_id_when_it_is_shown_again(game, mira, tobias):
    mira.do(":waves.", ":bows.")
    first, second = posts(tobias)
    assert (first.author, first.at, first.repeat) == ("Mira", START, "")
    assert first.id != second.id
    tobias.do("recall")
    assert [(one.id, one.repeat) for one in posts(tobias)] == [
        (first.id, "asked"),
        (second.id, "asked"),
    ]


def test_what_was_missed_is_marked_so(game, mira, tobias):
    tobias.drop()
    mira.do(":waves.", "page Tobias=Come back!")
    sent = [one.id for one in posts(mira)]
    back = game.connect("Tobias")
    assert [(one.id, one.repeat) for one in posts(back)] == [(each, "missed") for each in sent]


def test_an_emit_has_an_author_only_for_those_who_asked_to_see_emitters(keeper, mira, tobias):
    mira.do("goto Goldwyn", "yes")
    tobias.do("goto Goldwyn", "yes", "set emits on")
    keeper.do("emit A wind rises.")
    assert b"Keeper" not in msgspec.json.encode(posts(mira))
    assert posts(tobias)[0].author == "Keeper"


def test_a_page_says_how_each_reader_answers_the_rest(mira, tobias, wren):
    mira.do("page Wren, Tobias=Tonight?")
    assert len({posts(one)[0].id for one in (mira, tobias, wren)}) == 1
    assert posts(mira)[0].conversation.name == "Tobias and Wren"
    talk = posts(wren)[0].conversation
    assert talk == Conversation("page", "Mira and Tobias", "page Mira, Tobias=")
    wren.do(talk.prefix + "Yes.")
    assert posts(mira)[0].conversation.name == "Tobias and Wren"
    assert words(posts(tobias)[0]).endswith("Wren: Yes.")


def test_a_channel_named_like_a_subcommand_still_takes_its_prefix(mira):
    mira.do("group new New Dawn")
    prefix = mira.subscribe().panels["Channels"].channels[-1].prefix
    mira.do(prefix + "Hello.")
    assert posts(mira)[0].conversation.name == "New Dawn"
    for name in mira.panels["Commands"].names:
        if name.startswith("channel "):
            assert channels.conversation(Channel(name=name[8:])).prefix.startswith("channel -")


def test_a_roll_carries_its_dice(game, mira):
    game.load_dice(4, 6, 19)
    mira.do("roll 2d6+1-d20")
    assert posts(mira)[0].dice == (Throw(6, (4, 6)), Throw(20, (19,)))


@pytest.mark.usefixtures("guards")
def test_a_check_carries_its_dice(game, mira):
    game.load_dice(3, 9)
    mira.do("check PHYS")
    assert posts(mira)[0].dice == (Throw(10, (3, 9)),)


def test_a_question_in_the_story_is_the_one_in_the_panel(mira, wren):
    wren.subscribe()
    mira.do("summon Wren")
    [asked] = wren.panels["Questions"].questions
    [shown] = [block for block in wren.blocks if isinstance(block, Notice)]
    assert shown.question == asked.id
    wren.do(asked.yes)
    assert wren.room == mira.room
    assert wren.panels["Questions"].questions == ()


def test_a_retcon_strikes_the_post_and_the_notices_of_its_typos(mira, tobias, wren):
    wren.subscribe(), tobias.subscribe()
    mira.do(":wavs.", "typo wavs=waves")
    pose, typo = posts(tobias)
    [mended] = [one.post for one in tobias.events if isinstance(one, events.Mended)]
    assert (mended.id, words(mended)) == (pose.id, "Mira waves.")
    tobias.do("home")
    wren.do("goto Tavern")
    mira.do("retcon")
    assert tobias.events == [events.Struck((pose.id,)), events.Struck((typo.id,))]
    assert "Struck" not in wren.event_names


def test_a_veto_strikes_a_pose_but_does_not_point_out_an_emit(mira, tobias):
    mira.do("dream new Keep", "dream open")
    tobias.subscribe().do("goto Keep")
    mira.do(":trips Tobias.")
    pose = posts(tobias)[0]
    tobias.do("veto Mira")
    assert tobias.events == [events.Struck((pose.id,))]
    mira.do("emit Tobias falls.")
    tobias.do("veto Mira")
    assert tobias.events == []
    assert tobias.subscribe().panels["Backlog"].struck == (pose.id,)


def test_an_onlooker_gets_no_event_of_a_whisper(mira, tobias, wren):
    mira.do(":sits.")
    tobias.subscribe()
    wren.subscribe().do("goto Tavern")
    mira.do("whisper Tobias=The kye is here.", "typo kye=key", "retcon")
    assert tobias.event_names == ["Mended", "Struck", "Struck"]
    assert (wren.events, wren.blocks) == ([], [])
    assert wren.subscribe().panels["Backlog"] == events.Backlog((), ())


def test_the_backlog_is_what_the_character_saw_and_heeds(game, mira, tobias, wren):
    mira.do(":was here first.")
    wren.do("goto Tavern", "ignore Tobias", "channel mute Newbie")
    for line in (":waves.", "page Wren=Hello.", "newbie Muted.", "pub Evening."):
        game.wait(seconds=1)
        tobias.do(line)
        mira.do(line)
    backlog = wren.subscribe().panels["Backlog"].posts
    assert list(map(words, backlog)) == [
        "Mira waves.",
        "[OOC page to Wren] Mira: Hello.",
        "[OOC] <Public> Mira: Evening.",
    ]
    assert {one.repeat for one in backlog} == {"backlog"}


def test_post_takes_words_as_the_editor_does(mira):
    assert mira.do("post Mira waves.").endswith("\nMira waves.")
    assert mira.do("post Rain falls.\nShe waits.").startswith("Mira: Rain falls.\n")
