"""Commands to make, list and map Dreams, and to say who may come in."""

from collections.abc import Callable
from functools import partial

from commands.base import Command, Takes
from commands.prompts import FilePaste, capture
from world.blueprint.plan import SUMMARY_LIMIT
from world.blueprint.reading import SIZE_LIMIT
from world.core import lookup, membership, rights
from world.core.protocols import Character
from world.core.runtime import background
from world.dreams import build_steps, deleting, dreams, hosting, listings
from world.groups import requests, seals
from world.text.clean import one_line
from world.text.message import Refusal, notice
from world.text.names import title


class _Plain(Command):
    takes = Takes.NOTHING
    help_category = "Dreams"


class Dreams(Command):
    key = "dreams"
    aliases = ["dream list"]
    help_category = "Getting about"

    def run(self) -> None:
        self.show(*listings.listing(self.me, self.args))


class Dream(_Plain):
    key = "dream"

    def run(self) -> None:
        if self.me.room.slow:
            raise Refusal("This is a slow scene's stage, and no Dream. See `scene`.")
        self.show(*listings.about_dream(self.me))


class Map(_Plain):
    key = "dream map"
    aliases = ["map"]

    def run(self) -> None:
        background.show(self.session, listings.prepare_chart(self.me))


class NewDream(Command):
    key = "dream new"
    usage = "NAME"

    def run(self) -> None:
        dreams.create(self.me, title(self.words(), "a Dream"))


class RenameDream(Command):
    key = "dream name"
    aliases = ["dream rename"]
    usage = "NAME"

    def run(self) -> None:
        dreams.rename(self.me, title(self.words(), "a Dream"))


class SummarizeDream(Command):
    key = "dream summary"
    usage = "TEXT"

    def run(self) -> None:
        dreams.set_summary(self.me, one_line(self.words(), SUMMARY_LIMIT))


class OpenDream(_Plain):
    key = "dream open"

    def run(self) -> None:
        hosting.set_open(self.me, is_open=True)


class CloseDream(_Plain):
    key = "dream close"

    def run(self) -> None:
        hosting.set_open(self.me, is_open=False)


class _AboutSomeone(Command):
    usage = "NAME"
    action: Callable[[Character, Character], None]

    def run(self) -> None:
        rights.own_dream_here(self.me)
        self.action(self.me, self.someone(self.words()))


class Invite(_AboutSomeone):
    key = "dream invite"
    action = staticmethod(hosting.invite)


class Uninvite(_AboutSomeone):
    key = "dream uninvite"
    action = staticmethod(hosting.uninvite)


class Share(_AboutSomeone):
    key = "dream share"
    action = staticmethod(hosting.share)


class Unshare(_AboutSomeone):
    key = "dream unshare"
    action = staticmethod(hosting.unshare)


class Eject(_AboutSomeone):
    key = "dream eject"
    action = staticmethod(hosting.eject)


class Ban(_AboutSomeone):
    key = "dream ban"
    action = staticmethod(hosting.ban)


class Unban(_AboutSomeone):
    key = "dream unban"
    action = staticmethod(hosting.unban)


class Give(_AboutSomeone):
    key = "dream give"
    action = staticmethod(hosting.offer)


class Seal(Command):
    key = "dream group"
    usage = "NAME"

    def run(self) -> None:
        requests.ask_for_seal(self.me, membership.find(self.me, self.words()))


class Unseal(_Plain):
    key = "dream unseal"

    def run(self) -> None:
        seals.unseal(self.me)


class Delete(_Plain):
    key = "dream delete"

    def run(self) -> None:
        deleting.ask(self.me)


class Restore(Command):
    key = "dream restore"

    def run(self) -> None:
        deleting.restore(self.me, self.args)


class Undo(_Plain):
    key = "dream undo"

    def run(self) -> None:
        """Deleting leaves its owner in the foyer, so there it is the deleting that is undone."""
        if self.me.room == lookup.foyer() and deleting.restorable(self.me).exists():
            deleting.restore(self.me, "")
        else:
            build_steps.undo(self.me)


class Export(_Plain):
    key = "dream export"

    def run(self) -> None:
        background.show(self.session, dreams.prepare_export(self.me))


class Copy(Command):
    key = "dream copy"

    def run(self) -> None:
        dreams.copy(self.session, title(self.args, "a Dream") if self.args else "")


class AllowCopies(Command):
    key = "dream copies"
    usage = "on|off"

    def run(self) -> None:
        if self.args.lower() not in ("on", "off"):
            raise self.misused()
        dreams.allow_copies(self.me, is_allowed=self.args.lower() == "on")


class Import(Command):
    key = "dream import"
    reads_on = True

    def run(self) -> None:
        name = title(self.args, "a Dream") if self.args else ""
        dreams.check_quota(self.me)
        take = partial(dreams.import_from, self.session, name=name)
        capture(self.session, FilePaste(self.session, "A Dream file", SIZE_LIMIT, take))
        self.show(notice("Paste the Dream file, then type `.` alone on a line, or `.cancel`."))
