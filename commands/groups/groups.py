"""Commands to found, join and run Groups, and to read their Charters."""

from collections.abc import Callable

from commands.base import Command, Takes
from world.core import audit_log, membership
from world.core.protocols import Character
from world.groups import charters, closing, groups, naming, requests
from world.records.models import Group as GroupRecord
from world.rules.charter import split_settings
from world.text.names import title


class _GroupCommand(Command):
    usage = "NAME"
    help_category = "Groups"

    def group(self) -> GroupRecord:
        return membership.find(self.me, self.args)


class Groups(_GroupCommand):
    key = "groups"
    aliases = ["group list"]
    usage = "[WORD]"

    def run(self) -> None:
        self.show(*charters.listing(self.me, self.args))


class Group(_GroupCommand):
    key = "group"

    def run(self) -> None:
        self.show(*charters.describe(self.me, self.group()))


class Charter(_GroupCommand):
    key = "charter"

    def run(self) -> None:
        self.show(*charters.show(self.me, self.group()))


class NewGroup(_GroupCommand):
    key = "group new"
    usage = "NAME[=KIND]"

    def run(self) -> None:
        name, _, kind = self.words().partition("=")
        groups.found(self.me, title(name, "a Group"), kind.strip())


class SetGroup(_GroupCommand):
    key = "group set"
    usage = "NAME TERM=VALUE"
    takes = Takes.PARAGRAPHS

    def run(self) -> None:
        name, settings = split_settings(self.words())
        if not settings:
            raise self.misused()
        groups.change(self.me, membership.find(self.me, name), settings)


class RenameGroup(_GroupCommand):
    key = "group rename"
    usage = "OLD=NEW"

    def run(self) -> None:
        old, new = self.pair()
        self.show(naming.rename(self.me, membership.find(self.me, old), new))


class CloseGroup(_GroupCommand):
    key = "group close"
    is_safe_to_suggest = False

    def run(self) -> None:
        closing.ask(self.me, membership.find(self.me, self.words()))


class JoinGroup(_GroupCommand):
    key = "group join"

    def run(self) -> None:
        groups.join(self.me, self.group())


class LeaveGroup(_GroupCommand):
    key = "group leave"

    def run(self) -> None:
        # Among their own, so that even one now hidden from them can be left.
        theirs = list(membership.joined(self.me))
        groups.leave(self.me, membership.find(self.me, self.words(), theirs))


class _AboutSomeone(_GroupCommand):
    usage = "NAME=PLAYER"
    action: Callable[[Character, GroupRecord, Character], None]

    def run(self) -> None:
        name, player = self.pair()
        self.action(self.me, membership.find(self.me, name), self.someone(player))


class InviteToGroup(_AboutSomeone):
    key = "group invite"
    action = staticmethod(groups.invite)


class RemoveFromGroup(_AboutSomeone):
    key = "group remove"
    action = staticmethod(groups.remove)


class AppointGm(_AboutSomeone):
    key = "group gm"
    action = staticmethod(groups.appoint)


class DismissGm(_AboutSomeone):
    key = "group ungm"
    action = staticmethod(groups.dismiss)


class GiveGroup(_AboutSomeone):
    key = "group give"
    action = staticmethod(groups.offer)


class WithdrawSeal(_GroupCommand):
    key = "group unseal"
    usage = "NAME=DREAM"

    def run(self) -> None:
        name, dream = self.pair()
        requests.withdraw_seal(self.me, membership.find(self.me, name), dream)


class Acts(_GroupCommand):
    key = "acts"
    usage = "[NUMBER]"

    def run(self) -> None:
        self.show(*audit_log.read(self.me, self.number(self.args)))


class SetOption(_GroupCommand):
    key = "group option"
    usage = "NAME=OPTION VALUE"

    def run(self) -> None:
        name, choice = self.pair()
        option, _, value = choice.partition(" ")
        groups.set_option(self.me, membership.find(self.me, name), option, value.strip())
