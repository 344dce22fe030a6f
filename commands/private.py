"""Words for named people only."""

from commands.base import Command, Takes, named_list
from world.play import pages, speaking, strangers
from world.text import speech
from world.text.message import Refusal

_PAGES_SHOWN = 10
_MOST_PAGES_SHOWN = 200


class _Addressed(Command):
    usage = "NAME=TEXT"
    takes = Takes.PARAGRAPHS
    help_category = "Speaking"

    def names_and_text(self) -> tuple[list[str], str]:
        names, has_equals, text = self.args.partition("=")
        if not has_equals or not text.strip():
            raise Refusal(
                "That was sent to nobody. Type the whole name, an = sign, then your words: "
                "`{} NAME=TEXT`.",
                self.key,
            )
        return named_list(names), text


class Page(_Addressed):
    key = "page"
    aliases = ["p", "tell"]

    def run(self) -> None:
        names, text = self.names_and_text()
        recipients = pages.addressees(names) if names else pages.last_paged(self.me)
        pages.send(self.me, recipients, speech.spoken(text))


class Whisper(_Addressed):
    key = "whisper"

    def run(self) -> None:
        names, text = self.names_and_text()
        if not names:
            raise self.misused()
        speaking.whisper(
            self.me,
            pages.addressees([strangers.unmask(self.me, name) for name in names]),
            speech.spoken(text),
        )


class Reply(Command):
    key = "reply"
    usage = "TEXT"
    takes = Takes.PARAGRAPHS
    help_category = "Speaking"

    def run(self) -> None:
        pages.send(self.me, [pages.to_reply_to(self.me)], speech.spoken(self.words()))


class Pages(Command):
    key = "pages"
    usage = "[NUMBER]"
    help_category = "Speaking"

    def run(self) -> None:
        most = min(self.number(self.args) or _PAGES_SHOWN, _MOST_PAGES_SHOWN)
        self.show(*pages.history(self.me, most))


class Mail(Page):
    """Pages are kept for whoever is offline, so they are the game's mail."""

    key = "mail"
    aliases = []

    def run(self) -> None:
        if self.args:
            super().run()
        else:
            self.show(*pages.history(self.me, _PAGES_SHOWN))
