"""Whatever reads typed text, for `timing`: a name, a function of the text, and its longest text."""

import os
import tempfile
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from unittest.mock import Mock

import pytest

from world.blueprint.foreign import wording
from world.cue_language import limits, matching, parsing
from world.rules import dice, retcon
from world.text import clean, durations, names, speech, terminal
from world.text.message import Post, Span, written

LINE = 63_900
POST = 15_900
PAGE = 66_000
# These would end the session, or its place in the room.
_LEAVING = ("quit", "stop", "home", "dream new", "character new", "dream unseal", "flee", "yield")


def _draw(screen, text):
    text = clean.clean(text)
    parts = (text[start : start + POST] for start in range(0, len(text), POST))
    posts = [Post((Span("Mira", "name"), written(part)), "speech", True) for part in parts]
    terminal.encode(posts, screen)


def _cue(opening, width, text):
    rows = (text[start : start + width] for start in range(0, len(text), width))
    parsing.parse("when called\n" + "\n".join(opening + row for row in rows))


def functions():
    yield "clean", clean.clean, LINE
    yield "name_key", names.name_key, LINE
    yield "character_name", names.character_name, LINE
    yield "title", partial(names.title, what="a room"), LINE
    yield "prose", clean.prose, POST
    yield "spoken", speech.spoken, POST
    yield "composed", partial(speech.composed, "Mira"), POST
    yield "without_dialogue", speech.without_dialogue, POST
    yield "find_typo", lambda text: retcon.find_typo(text[:-9], text[len(text) // 2 :]), POST
    yield "a MUCK's lists", partial(wording.with_lists, lines_of=str), POST
    yield "a MUSH's code", wording.has_code, POST
    yield "dice", dice.parse, POST
    yield "durations", durations.read_span, POST
    for opening in (
        "",
        "tell ",
        "emit in ",
        "if ",
        "if they carry ",
        "when someone gives ",
        "lock exit ",
    ):
        for width in (limits.CONDITION_LIMIT - 20, limits.TEXT_LIMIT - 20):
            yield f"cue lines of {width} after {opening!r}", partial(_cue, opening, width), 7_300
    listening = parsing.parse('when someone says "a b"\nwhen someone types "x a *"\ndone')
    phrases = matching.Phrases([(1, listening)])
    yield "cues that hear", phrases.said, POST
    yield "cues that are typed", phrases.typed, LINE
    for width, encoding in ((0, "utf-8"), (20, "utf-8"), (80, "ascii")):
        screen = terminal.Screen(width=width, encoding=encoding)
        yield f"drawing at width {width} in {encoding}", partial(_draw, screen), PAGE


@contextmanager
def _game():
    """The tests' game in this process, in a folder that is thrown away."""
    import django
    import evennia

    from server.datafolder import DataFolder
    from server.launch import Launch
    from tests.support import databases

    with tempfile.TemporaryDirectory() as path, pytest.MonkeyPatch.context() as patch:
        folder = DataFolder(Path(path))
        folder.furnish()
        os.environ.pop("DREAMHALL_DATABASE_URL", None)
        os.environ.update(Launch(path).as_environment())
        django.setup()
        databases.add_tables(folder)
        evennia._init()
        evennia.EVENNIA_SERVER_SERVICE.amp_protocol = Mock()
        from django.test import override_settings

        from server.game.prepare import prepare
        from tests.support.harness import take_in_hand

        prepare(lambda line: None)
        with override_settings(PASSWORD_HASHERS=["django.contrib.auth.hashers.MD5PasswordHasher"]):
            yield take_in_hand(patch)


def _send(player, start, text, before=(), after=()):
    with player.game.undone():
        player.do(*before, start + text, *after)
    player.session.capture, player.session.is_hiding_typing = None, False
    assert not player.game.faults, player.game.faults[0]


def _each_command(player, where, left_out=frozenset()):
    from commands import parser
    from commands.base import Takes
    from tests.support.cases import rewound

    for command in sorted(_available(player) - left_out, key=lambda one: one.key):
        if command.key not in _LEAVING and command.takes is not Takes.NOTHING:
            send = partial(_send, player, f"{command.key} ")
            with rewound(player.game):
                yield f"{where}: {command.key}", send, POST
                if command.takes is Takes.PARAGRAPHS:
                    yield f"{where}: {command.key}, too long", send, LINE
    for start in ("", "stop", *parser.SIGILS):
        with rewound(player.game):
            yield f"{where}: a line that starts {start!r}", partial(_send, player, start), LINE


def _available(player):
    from commands import parser

    return set(parser.available(player.session).values())


def commands():
    """Every command: before login, and under each set of rules, in a fight and out of one."""
    with _game() as game:
        game.roll_freely(0)
        yield from _each_command(game.visitor(), "before login")
        boss = game.staff("Boss", "dream new Arena", "dream open", "group new Lists")
        tobias = game.create("Tobias")
        for start in ("", "connect ", "password "):
            send = partial(_send, boss, start, before=["compose"], after=["."])
            yield f"a line in a draft that starts {start!r}", send, LINE
        for rules in ("furre", "furryfaire"):
            with game.undone():
                boss.do(f"group set Lists rules={rules} fights=free", "dream group Lists")
                boss.do("sheet pregen", "buy Sword", ":" + "a " * (POST // 2))
                tobias.do("goto Arena", "yes", "sheet new")
                yield from _each_command(boss, rules)
                making = {one for one in _available(tobias) if one.key.startswith("sheet ")}
                yield from _each_command(tobias, f"{rules}, new sheet", _available(tobias) - making)
                tobias.do("sheet pregen")
                peaceful = {one for one in _available(boss) if one.help_category != "fights"}
                answer = boss.do("attack Tobias")
                assert boss.session.character.fighting, answer
                yield from _each_command(boss, f"{rules}, fighting", peaceful)


SETS = {"functions": functions, "commands": commands}
