"""Commands to stop, ignore, report, and ask for or withdraw consent."""

from commands.base import Command, Takes
from world.core import configured, lookup, membership
from world.core.protocols import Session
from world.npcs import running
from world.scenes import consent
from world.social import publications, reports, safety
from world.text.clean import one_line, prose
from world.text.names import name_key

_WHAT_LIMIT = 400


class _Safety(Command):
    help_category = "Safety"
    usage = "NAME"
    is_safe_to_suggest = False


class Stop(_Safety):
    """`intake` hears the safety word first, in whatever state the player is."""

    key = "stop"
    takes = Takes.NOTHING
    is_for_the_table = True

    def run(self) -> None:
        safety.stop(self.actor)


class Ignore(_Safety):
    key = "ignore"
    may_name_the_departed = True

    def run(self) -> None:
        if self.args:
            safety.ignore(self.me, self.someone(self.args))
        else:
            self.show(safety.ignored(self.me))


class Unignore(_Safety):
    key = "unignore"
    may_name_the_departed = True

    def run(self) -> None:
        safety.unignore(self.me, self.someone(self.words()))


class Report(_Safety):
    key = "report"
    may_name_the_departed = True
    aliases = ["report staff"]
    usage = "NAME=TEXT"
    takes = Takes.PARAGRAPHS

    def run(self) -> None:
        name, text = self.pair()
        if self.is_a_thing(name):
            self.report_thing(name, text, to_gms=False)
        elif not lookup.character_called(name) and running.named_whole(self.actor, name):
            self.report_thing(f"npc {name}", text, to_gms=False)
        else:
            reports.report(self.me, self.someone(name), prose(text), None)

    def is_a_thing(self, words: str) -> bool:
        """Someone called Story Teller is still reported by name."""
        return publications.names_a_kind(words) and not lookup.character_called(words)

    def report_thing(self, what: str, text: str, *, to_gms: bool) -> None:
        found = publications.find(self.me, what)
        self.show(reports.report_thing(self.me, found, prose(text), to_gms=to_gms))


class ReportToGroup(Report):
    key = "report group"
    aliases = []

    def run(self) -> None:
        name, text = self.pair()
        is_a_group = membership.visible(self.me).filter(key=name_key(name)).exists()
        if is_a_group and not lookup.character_called(name):
            self.report_thing(f"group {name}", text, to_gms=False)
        elif self.is_a_thing(name):
            self.report_thing(name, text, to_gms=True)
        else:
            group = reports.group_to_report_to(self.me)
            reports.report(self.me, self.someone(name), prose(text), group)


class Consent(_Safety):
    key = "consent"
    usage = "NAME=WHAT"
    is_for_the_table = True

    def run(self) -> None:
        if self.args:
            name, what = self.pair()
            consent.ask(self.actor, self.someone(name), one_line(what, _WHAT_LIMIT))
        else:
            self.show(*consent.listing(self.me))


class WithdrawConsent(_Safety):
    key = "consent withdraw"
    usage = "NUMBER"

    def run(self) -> None:
        consent.withdraw(self.me, self.required_number(self.args))


class Veto(_Safety):
    key = "veto"
    is_for_the_table = True

    def run(self) -> None:
        consent.veto(self.actor, self.someone(self.words()))


class Adult(_Safety):
    key = "adult"
    usage = "me|character|off"

    def is_offered_to(self, session: Session) -> bool:
        return configured.config().adult_groups

    def run(self) -> None:
        match self.args.lower():
            case "":
                self.show(safety.ages(self.me))
            case "me":
                safety.declare(self.me, player=True, own=None)
            case "character":
                safety.declare(self.me, player=None, own=True)
            case "off":
                safety.declare(self.me, player=False, own=False)
            case _:
                raise self.misused()
