import re

import pytest

from tests.support.cases import each
from world import help as manual

FOLDERS = (manual.FOLDER, manual.FOLDER.parents[1] / "features")
PAGES = sorted(page.stem for folder in FOLDERS for page in folder.rglob("*.md"))


@pytest.fixture(autouse=True)
def everything_on(configure):
    configure(adult_groups=True)


@pytest.fixture
def commands(game):
    from commands import parser

    sessions = (game.staff("Keeper").session, game.visitor().session)
    return {
        name: command
        for session in sessions
        for name, command in parser.available(session).items()
        if command.auto_help
    }


def test_every_command_is_on_a_page_with_an_example(commands):
    for command in commands.values():
        page = manual.source(command.topic)
        assert command.key.replace("#", "N") in page, command.key
        assert re.search(rf"^    {command.key.split()[0]}s?\b", page, re.MULTILINE), command.key


def test_every_page_is_a_guide_or_a_commands(commands):
    assert set(PAGES) == {*manual.guides(), *(command.topic for command in commands.values())}


@each("topic", PAGES)
def test_every_page_can_be_read_fits_and_points_only_to_what_exists(keeper, topic):
    shown = keeper.do(f"help {topic}")
    assert shown.startswith("== ")
    assert max(map(len, shown.split("\n"))) <= 78
    for other in re.findall(r"`(help \w+)`", manual.source(topic)):
        assert keeper.do(other).startswith("== ")


def test_the_index_lists_what_can_be_used_now(game, mira):
    assert "retcon" not in game.visitor().do("commands")
    assert "retcon" in mira.do("commands")
    assert "connect" not in mira.do("commands")
    assert "gm" not in mira.do("commands")
    assert "gm" in mira.do("group new Millers", "commands").split("== Help ==")[1]
    assert "staff" not in mira.do("commands")
    assert "no help on that" in mira.do("help staff")
    assert "staff" in game.staff("Keeper").do("commands")


def test_help_by_alias_sigil_subcommand_or_near_miss(mira):
    assert mira.do("help :") == mira.do("help emote") == mira.do("help pose")
    assert mira.do("help scene/end") == mira.do("help scene")
    assert "`help retcon`" in mira.do("help retcom")


@each("stock", ["py 1", "nick a=b", "ic", "@examine me", "about"])
def test_no_stock_command_is_left(keeper, stock):
    assert "not a command" in keeper.do(stock)


def test_help_alone_leads_by_what_one_wants_and_each_lead_opens_for_a_newcomer(mira):
    leads = re.findall(r"`(help [a-z]+)`", mira.do("help"))
    assert {"help start", "help building", "help running", "help stop"} <= set(leads)
    assert [lead for lead in leads if not mira.do(lead).startswith("== ")] == []
    assert mira.do("commands") == mira.do("help commands")
    assert mira.do("commands pose") == mira.do("help pose")
