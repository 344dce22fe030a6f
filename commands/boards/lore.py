"""Defines the commands that read and write lore."""

from commands.base import Takes
from commands.boards.boards import Export, Search
from commands.boards.shared import TextCommand
from world.boards import homes, keeping, kinds, lore, pictures, reading
from world.boards.access import Access
from world.boards.kinds import LORE
from world.core.runtime import background
from world.text.message import notice


class _LoreCommand(TextCommand):
    kind = LORE
    usage = "TITLE"


class Lore(_LoreCommand):
    key = "lore"
    usage = "[TITLE]"

    def act(self) -> None:
        if not self.args or self.args.endswith("/"):
            self.list_pages(homes.named(self.me, self.args))
        elif (named := homes.exactly(self.me, self.args)) and not lore.titled(
            homes.here(self.me), self.args
        ):
            self.list_pages(named)
        else:
            self.read()

    def list_pages(self, reader: Access) -> None:
        """A Group's list may be long, and needs only plain models. The game's needs more."""
        if reader.group:
            background.show(self.session, lambda: reading.lore_index(reader))
        else:
            self.show_all(reading.lore_index(reader))


class WriteLore(_LoreCommand):
    key = "lore write"
    usage = "TITLE=TEXT"
    takes = Takes.PARAGRAPHS
    audience = ""

    def act(self) -> None:
        head, body = self.head_and_body()
        which, audience = homes.with_audience(head)
        audience = self.audience or audience
        if which.startswith("#"):
            self.show(lore.rewrite(*self.text(which), body, audience))
        else:
            self.show(lore.write(*homes.split(self.me, which, is_new=True), body, audience))


class SecretLore(WriteLore):
    key = "lore secret"
    usage = "TITLE[=TEXT]"
    audience = "GMs"

    def act(self) -> None:
        if "=" in self.args or "\n" in self.args:
            super().act()
        else:
            self.show(keeping.set_audience(*self.text(self.words().strip()), self.audience))


class FrontLore(_LoreCommand):
    key = "lore front"

    def act(self) -> None:
        self.show(keeping.put_in_front(*self.text()))


class PictureLore(_LoreCommand):
    key = "lore picture"

    def act(self) -> None:
        _, page = self.text()
        pictures.FRAME.check(self.me, page.pk)
        form = kinds.address(pictures.FRAME.form(page.pk, self.me.record.key))
        self.show(notice("Log in to the site, and put up or remove its picture at {}", form))


class SearchLore(Search):
    key = "lore search"
    kind = LORE
    among = (LORE,)


class ExportLore(Export):
    key = "lore export"
    kind = LORE
