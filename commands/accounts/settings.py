"""Commands to change a player's own preferences."""

from collections.abc import Callable
from typing import Any, NamedTuple

from commands.base import Command
from world.accounts import preferences, welcome
from world.core import timezones
from world.social import channels
from world.text.message import Heading, Refusal, notice, table
from world.text.names import pick
from world.text.palette import Depth
from world.text.terminal import NARROWEST
from world.text.wording import series

_WIDEST = 500
_ON_OFF: dict[str, object] = {"on": True, "off": False}
_FIGHTS: dict[str, object] = {"full": False, "brief": True}
_WIDTHS: dict[str, object] = {"auto": None, "on": None, "off": 0}
_COLOURS: dict[str, object] = {
    "auto": (None, None),
    "on": (True, None),
    "off": (False, None),
    "16": (True, Depth.BASIC),
    "256": (True, Depth.INDEXED),
    "truecolor": (True, Depth.TRUE),
}
_ENCODINGS: dict[str, object] = {
    "auto": "",
    "utf-8": "utf-8",
    "latin-1": "latin-1",
    "ascii": "ascii",
}


class _Setting(NamedTuple):
    names: tuple[str, ...]
    # With several fields, each choice is a tuple of their values.
    field: str | tuple[str, ...]
    choices: dict[str, object]
    meaning: str
    other: Callable[[str], object] | None = None

    def read(self, typed: str) -> object:
        for word, value in self.choices.items():
            if word.replace("-", "") == typed.lower().replace("-", "").replace("colour", "color"):
                return value
        if self.other:
            return self.other(typed)
        raise Refusal("`set {}` takes {}.", self.names[0], series(self.choices, "or"))

    def stored(self, record: object) -> object:
        if isinstance(self.field, str):
            return getattr(record, self.field)
        return tuple(getattr(record, field) for field in self.field)

    def changes(self, value: Any) -> dict[str, object]:
        if isinstance(self.field, str):
            return {self.field: value}
        return dict(zip(self.field, value, strict=True))

    def word_for(self, value: object) -> str:
        return next((word for word, each in self.choices.items() if each == value), str(value))


def _columns(typed: str) -> int:
    if typed.isdecimal() and len(typed) < 5 and NARROWEST < int(typed) <= _WIDEST:
        return int(typed)
    raise Refusal("`set width` takes auto, off, or a number from {} to {}.", NARROWEST + 1, _WIDEST)


_SCREEN_READER = _Setting(("screenreader",), "screen_reader", _ON_OFF, "Screen-reader mode")
_SETTINGS = (
    _Setting(("emits", "nospoof"), "sees_emitters", _ON_OFF, "Show who wrote each emit"),
    _Setting(("ambient",), "sees_ambient", _ON_OFF, "Show the weather and moods of Dreams"),
    _Setting(("fights",), "reads_fights_briefly", _FIGHTS, "How fights are told to me"),
    _Setting(("nudges",), "wants_nudges", _ON_OFF, "Tell me when it is my turn to pose"),
    _Setting(("hold",), "holds_channels", _ON_OFF, "Hold OOC channels while I am in a scene"),
    _Setting(("typing",), "shows_typing", _ON_OFF, "Let others see that I am writing"),
    _Setting(("portraits",), "sees_portraits", _ON_OFF, "Portraits beside posts, in a browser"),
    _Setting(("emphasis",), "sees_emphasis", _ON_OFF, "Show *this* in italics, in a browser"),
    _SCREEN_READER,
    _Setting(("color", "colour"), ("colour", "colour_depth"), _COLOURS, "Color, in a terminal"),
    _Setting(("width", "wrap"), "width", _WIDTHS, "Line wrapping by the game", _columns),
    _Setting(("encoding",), "encoding", _ENCODINGS, "The letters my terminal can show"),
    _Setting(("timezone",), "timezone", {}, "My time zone", timezones.named),
)


class Set(Command):
    key = "set"
    aliases = ["settings", "options"]
    usage = "SETTING VALUE"
    help_category = "Your character"

    def run(self) -> None:
        if not self.args:
            chosen = self.me.player.record
            rows = [(s.names[0], s.word_for(s.stored(chosen)), s.meaning) for s in _SETTINGS]
            hint = notice(
                "Change one like this: `set emits on`. If lines break twice, `set wrap off`."
            )
            self.show(Heading("Your settings"), table(rows), hint)
            return
        name, *value = self.args.replace("=", " ").split() or [""]
        setting = pick(name, _SETTINGS, lambda one: one.names)
        if setting is None:
            raise Refusal("There is no such setting. Type `set` to list them.")
        self.change(setting, " ".join(value))

    def change(self, setting: _Setting, typed: str) -> None:
        value = setting.read(typed)
        if self.session.puid:
            preferences.change(self.me.player, **setting.changes(value))
            channels.release_held(self.me)
        else:
            preferences.choose_screen_reader(self.session, bool(value))
        self.show(notice("{}: {}.", setting.meaning, setting.word_for(value)))


class ScreenReader(Set):
    key = "screenreader"
    aliases = []

    def run(self) -> None:
        self.change(_SCREEN_READER, self.args or "on")
        if self.session.wants_screen_reader:
            # A banner may have stood between them and these.
            self.show(*welcome.WAYS_IN)
