"""A player's own preferences."""

from collections.abc import Callable
from typing import NamedTuple

from commands.base import Command
from world.play import channels, preferences
from world.text.message import Heading, Refusal, notice, table
from world.text.names import pick
from world.text.terminal import NARROWEST
from world.text.wording import series

_WIDEST = 500
_ON_OFF: dict[str, object] = {"on": True, "off": False}
_ENCODINGS: dict[str, object] = {
    "auto": "",
    "utf-8": "utf-8",
    "latin-1": "latin-1",
    "ascii": "ascii",
}


class _Setting(NamedTuple):
    names: tuple[str, ...]
    field: str
    choices: dict[str, object]
    meaning: str
    other: Callable[[str], object] | None = None

    def read(self, typed: str) -> object:
        for word, value in self.choices.items():
            if word.replace("-", "") == typed.lower().replace("-", ""):
                return value
        if self.other:
            return self.other(typed)
        raise Refusal("`set {}` takes {}.", self.names[0], series(self.choices, "or"))

    def word_for(self, value: object) -> str:
        return next((word for word, each in self.choices.items() if each == value), str(value))


def _columns(typed: str) -> int:
    if typed.isdecimal() and len(typed) < 5 and NARROWEST < int(typed) <= _WIDEST:
        return int(typed)
    raise Refusal("`set width` takes auto, off, or a number from {} to {}.", NARROWEST + 1, _WIDEST)


_SCREEN_READER = _Setting(("screenreader",), "screen_reader", _ON_OFF, "Leave out decoration")
_SETTINGS = (
    _Setting(("emits", "nospoof"), "sees_emitters", _ON_OFF, "Show who wrote each emit"),
    _Setting(("nudges",), "wants_nudges", _ON_OFF, "Tell me when it is my turn to pose"),
    _Setting(("hold",), "holds_channels", _ON_OFF, "Hold OOC channels while I am in a scene"),
    _Setting(("typing",), "shows_typing", _ON_OFF, "Let others see that I am writing"),
    _SCREEN_READER,
    _Setting(("color", "colour"), "colour", {"auto": None} | _ON_OFF, "Color, in a terminal"),
    _Setting(("width",), "width", {"auto": None, "off": 0}, "Where lines wrap", _columns),
    _Setting(("encoding",), "encoding", _ENCODINGS, "The letters my terminal can show"),
)


class Set(Command):
    key = "set"
    aliases = ["settings", "options"]
    usage = "SETTING VALUE"
    help_category = "Your character"

    def run(self) -> None:
        if not self.args:
            chosen = self.me.player.record
            rows = [
                (s.names[0], s.word_for(getattr(chosen, s.field)), s.meaning) for s in _SETTINGS
            ]
            hint = notice("Change one like this: `set emits on`.")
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
            preferences.change(self.me.player, **{setting.field: value})
            channels.release_held(self.me)
        else:
            self.session.wants_screen_reader = bool(value)
            preferences.send_mode(self.session)
        self.show(notice("{}: {}.", setting.meaning, setting.word_for(value)))


class ScreenReader(Set):
    key = "screenreader"
    aliases = []

    def run(self) -> None:
        self.change(_SCREEN_READER, self.args or "on")
