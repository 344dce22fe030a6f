"""Commands to read and change a Group's catalog, and to stock a room's shop."""

from commands.base import Command, Takes, named_list
from commands.prompts import FilePaste, capture
from world.catalog import editing, reading, storing
from world.core import lookup, membership, online, rights, rule_systems
from world.core.runtime import background
from world.records.models import Group
from world.records.snapshot import snapshot
from world.rules.catalog.files import SIZE_LIMIT
from world.rules.catalog.kinds import Entry
from world.rules.parsing import first_word
from world.sheets import shops
from world.text.message import Block, notice
from world.text.names import name_key
from world.text.wording import series


class _CatalogCommand(Command):
    help_category = "Groups"
    usage = "NAME"
    is_for_the_table = True
    is_safe_to_suggest = False

    @property
    def group(self) -> Group:
        return rule_systems.around(self.actor)[0]

    def view_to_change(self) -> reading.View:
        storing.check_may_change(self.me, self.group)
        return reading.View(self.me, self.group)

    def entry(self, name: str) -> Entry:
        return self.view_to_change().entry(name)


class Catalog(_CatalogCommand):
    key = "catalog"
    aliases = ["catalogue"]
    is_safe_to_suggest = True

    def run(self) -> None:
        self.show(*reading.View(self.me, self.group).show(self.args))


class New(_CatalogCommand):
    key = "catalog new"
    aliases = ["catalogue new", "catalog add"]

    def run(self) -> None:
        word, rest = first_word(self.args)
        kind = self.view_to_change().kind(word)
        name, settings = editing.split_name(rest)
        if name:
            typed = editing.settings_in(settings, kind)
            self.show(editing.add(self.me, self.group, kind, name, typed))
        else:
            self.show(*reading.how_to_add(kind))


class Copy(_CatalogCommand):
    key = "catalog copy"
    aliases = ["catalogue copy"]
    usage = "OLD=NEW [FIELD=VALUE ...]"

    def run(self) -> None:
        old, rest = self.pair()
        view = self.view_to_change()
        like, (name, settings) = view.entry(old), editing.split_name(rest)
        kind = view.catalog.kind_of(like)
        typed = editing.settings_in(settings, kind)
        self.show(editing.add(self.me, self.group, kind, name, typed, like))


class Set(_CatalogCommand):
    key = "catalog set"
    aliases = ["catalogue set"]
    usage = "NAME FIELD=VALUE ..."

    def run(self) -> None:
        view, (name, settings) = self.view_to_change(), editing.split_name(self.args)
        if not (name and settings):
            raise self.misused()
        entry = view.entry(name)
        typed = editing.settings_in(settings, view.catalog.kind_of(entry))
        self.show(editing.set_fields(self.me, self.group, entry, typed))


class Remove(_CatalogCommand):
    key = "catalog remove"
    aliases = ["catalogue remove"]

    def run(self) -> None:
        self.show(editing.remove(self.me, self.group, self.entry(self.words())))


class Hide(_CatalogCommand):
    key = "catalog hide"
    aliases = ["catalogue hide"]

    def run(self) -> None:
        self.show(editing.hide(self.me, self.group, self.entry(self.words())))


class Restore(_CatalogCommand):
    key = "catalog restore"
    aliases = ["catalogue restore"]

    def run(self) -> None:
        self.show(editing.hide(self.me, self.group, self.entry(self.words()), is_hidden=False))


class Reset(_CatalogCommand):
    key = "catalog reset"
    aliases = ["catalogue reset"]

    def run(self) -> None:
        self.show(editing.reset(self.me, self.group, self.entry(self.words())))


class Preset(_CatalogCommand):
    key = "catalog preset"
    aliases = ["catalogue preset"]

    def run(self) -> None:
        editing.ask_for_preset(self.me, self.group, self.args)


class Export(_CatalogCommand):
    key = "catalog export"
    aliases = ["catalogue export"]
    takes = Takes.NOTHING

    def run(self) -> None:
        membership.check_gm(self.me, self.group)
        pk, ascii_only = self.group.pk, self.me.player.record.encoding in ("ascii", "latin-1")

        def write() -> list[Block]:
            with snapshot():
                file = reading.as_file(Group.objects.get(pk=pk), ascii_only=ascii_only)
            return reading.as_shown(file)

        background.show(self.session, write)


class Import(_CatalogCommand):
    key = "catalog import"
    aliases = ["catalogue import"]
    takes = Takes.NOTHING
    reads_on = True
    is_for_the_table = False

    def run(self) -> None:
        storing.check_may_change(self.me, self.group)
        session, pk = self.session, self.group.pk

        def check(text: str) -> storing.Checked:
            with snapshot():
                return storing.Checked(Group.objects.get(pk=pk), editing.importing(text))

        def store(checked: storing.Checked) -> None:
            online.show(
                session, storing.store_checked(session.character, lookup.group(pk), checked)
            )

        def take(text: str) -> None:
            background.compute(session, lambda: check(text), store)

        capture(session, FilePaste(session, "A catalog file", SIZE_LIMIT, take))
        self.show(notice("Paste the catalog file, then type `.` alone on a line, or `.cancel`."))


class RoomShop(Command):
    key = "room shop"
    usage = "WARE,WARE"
    help_category = "Building"

    def run(self) -> None:
        if self.args:
            is_cleared = name_key(self.args) in ("all", "off", "none")
            shops.stock(self.me, [] if is_cleared else named_list(self.args))
            return
        rights.buildable_dream_here(self.me)
        stock = series(self.me.room.record.shop) or "whatever its Group offers"
        self.show(notice("This room sells {}. To change that: `room shop WARE,WARE`.", stock))
