"""Commands to page and whisper to named people, and to read pages back."""

import re
from functools import partial

from commands.base import Command, Takes, named_list
from typeclasses import hooks
from world.npcs import running
from world.scenes import speaking, strangers
from world.social import pages
from world.text import speech
from world.text.message import Refusal

_PAGES_SHOWN = 10
_MOST_PAGES_SHOWN = 200
# Other servers' forms: `page/list A B=TEXT` on a MUSH, and `page #mail A=TEXT` on a MUCK.
_SWITCH = re.compile(r"[/#]([a-z]*)\s*", re.IGNORECASE)
_SENDS = ("list", "mail", "noeval")
_REVIEWS = ("", "check", "last", "list", "mail", "recall", "review", "scan")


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
    reads_switches = True

    def run(self) -> None:
        if not (switch := _SWITCH.match(self.args)):
            self._send()
            return
        word, self.args = switch[1].lower(), self.args[switch.end() :]
        if word in _SENDS and self.args:
            self._send()
        elif word in ("r", "reply") and self.args:
            _reply(self)
        elif word in _REVIEWS and "=" not in self.args:
            self.show(*pages.history(self.me, _PAGES_SHOWN))
        else:
            raise Refusal(
                "That was sent to nobody. Here it is `page NAME=TEXT`, `reply TEXT`, `pages` to "
                "read them again, and `ignore NAME` to stop someone's. See `help page`."
            )

    def _send(self) -> None:
        names, text = self.names_and_text()
        recipients = pages.addressees(names) if names else pages.last_paged(self.me)
        pages.send(self.me, recipients, speech.spoken(text))


class Whisper(_Addressed):
    key = "whisper"
    aliases = ["wh"]
    is_for_the_table = True

    def run(self) -> None:
        names, text = self.names_and_text()
        names = names or speaking.last_names_with_npcs(self.actor)
        npcs = {
            name: npc
            for name in names[: pages.MOST_RECIPIENTS]
            if (npc := running.named_whole(self.actor, name))
        }
        unmasked = [strangers.unmask(self.actor, name) for name in names if name not in npcs]
        hearers = pages.addressees(unmasked) if names else speaking.last_whispered_to(self.actor)
        post = partial(running.whisper, self.actor, list(npcs.values()), hearers)
        hooks.say(self.me, speech.spoken(text), post, whisper=True, receivers=hearers)


class Pemit(_Addressed):
    key = "pemit"
    usage = "NAME,NAME=TEXT"
    is_for_the_table = True

    def run(self) -> None:
        speaking.check_may_emit(self.actor)
        names, text = self.names_and_text()
        if not names:
            raise self.misused()
        hearers = pages.addressees([strangers.unmask(self.actor, name) for name in names])
        speaking.emit_to(self.actor, hearers, speech.free(text))


def _reply(command: Command) -> None:
    recipient = pages.to_reply_to(command.me)
    if name := command.addressee_in(command.words()):
        raise Refusal(
            "`reply` takes no name, so that was sent to nobody. Use `page {}=TEXT`.", name
        )
    pages.send(command.me, [recipient], speech.spoken(command.words()))


class Reply(Command):
    key = "reply"
    usage = "TEXT"
    takes = Takes.PARAGRAPHS
    help_category = "Speaking"

    def run(self) -> None:
        _reply(self)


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
