"""Commands to say, pose, write and emit in a room."""

from commands.base import Command, Takes
from commands.parser import SIGILS
from typeclasses import hooks
from world.scenes import speaking
from world.text import speech
from world.text.message import Refusal


class Speech(Command):
    usage = "TEXT"
    takes = Takes.PARAGRAPHS
    help_category = "Speaking"
    is_for_the_table = True

    def text(self) -> str:
        return self.args[1:] if self.cmdname in SIGILS else self.words()


class Say(Speech):
    key = "say"

    def run(self) -> None:
        hear = speech.after_apostrophe if self.cmdname == "'" else speech.spoken
        hooks.say(self.me, hear(self.words()), lambda words: speaking.speak(self.actor, words))


class Pose(Speech):
    key = "pose"
    aliases = ["emote", "me"]

    def run(self) -> None:
        words = speech.spoken(self.args) if self.cmdname in SIGILS else speech.posed(self.words())
        speaking.speak(self.actor, words)


class Post(Speech):
    """What `compose` would make of the words, in one line, for a client with its own editor."""

    key = "post"

    def run(self) -> None:
        speaking.speak(self.actor, speech.composed(self.me.name, self.words()))


class Speak(Speech):
    key = "speak"
    usage = "LANGUAGE=TEXT"
    help_category = "Sheets"

    def run(self) -> None:
        language, text = self.pair()
        hooks.say(
            self.me, speech.spoken(text), lambda words: speaking.speak(self.actor, words, language)
        )


class Write(Speak):
    key = "write"

    def run(self) -> None:
        language, has_equals, text = self.words().partition("=")
        if not has_equals:
            raise self.misused()
        speaking.speak(self.actor, speech.in_writing(text), language.strip())


class Ooc(Speech):
    key = "ooc"

    def run(self) -> None:
        speaking.remark(self.actor, speech.spoken(self.text()))


class Emit(Speech):
    key = "emit"
    aliases = ["spoof"]

    def run(self) -> None:
        # MUSH players are used to typing the backslash twice.
        text = self.text().removeprefix("\\") if self.cmdname == "\\" else self.text()
        if text[:5].lower() == "here=":
            text = text[5:]
        elif name := self.addressee_in(text):
            raise Refusal(
                "An emit is told to the whole room, so that was held back. For {} alone, use "
                "`pemit` or `whisper`. To tell everyone after all, start it `emit here=`.",
                name,
            )
        speaking.emit(self.actor, speech.free(text))
