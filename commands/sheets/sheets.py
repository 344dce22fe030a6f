"""Commands for sheets, checks, health and experience, under any rule system."""

import re

from commands.base import REASON_LIMIT, Command, Takes, named_list, split_reason
from world.core import rule_systems
from world.fights import fight_actions
from world.sheets import checks, creation, growth, health, introductions, theft
from world.text.clean import one_line
from world.text.message import Refusal
from world.text.names import name_key

_LONGNAME_LIMIT = 120
# Against a number, a check is not an opposed one, and the rules read it.
_AGAINST = re.compile(r"\s(?:vs\.?|versus|against)\s(?!\s*+[-+−]?[0-9]++\s*+$)", re.IGNORECASE)
_FROM = re.compile(r"(?:^|\s)from\s", re.IGNORECASE)


class SheetCommand(Command):
    help_category = "Sheets"
    is_for_the_table = True

    @property
    def system(self) -> rule_systems.System:
        return rule_systems.of(self.actor.group)


class Sheet(SheetCommand):
    key = "sheet"

    def run(self) -> None:
        if self.args and self.system.sheets.is_edit(self.args):
            creation.edit(self.actor, self.args)
        else:
            is_own = name_key(self.args) in ("", "me")
            self.show(*creation.show(self.actor, self.me if is_own else self.anyone(self.args)))


class NewSheet(SheetCommand):
    key = "sheet new"
    takes = Takes.NOTHING

    def run(self) -> None:
        creation.begin(self.actor, afresh=False)


class RestartSheet(NewSheet):
    key = "sheet restart"

    def run(self) -> None:
        creation.begin(self.actor, afresh=True)


class FinishSheet(NewSheet):
    key = "sheet done"

    def run(self) -> None:
        creation.finish(self.actor)


class ReadyMade(SheetCommand):
    key = "sheet pregen"

    def run(self) -> None:
        if self.args.lower() == "list":
            self.show(*self.system.sheets.ready_made_list())
        else:
            creation.take_ready_made(self.actor, self.args)


class ReadyMadeList(NewSheet):
    key = "sheet pregens"

    def run(self) -> None:
        self.show(*self.system.sheets.ready_made_list())


class Rules(SheetCommand):
    key = "rules"

    def run(self) -> None:
        first, _, rest = self.args.partition(" ")
        if named := rule_systems.installed().get(first.lower().rstrip("!")):
            here = rule_systems.find(self.actor.group)
            self.show(
                *(here if here and here.key == named.key else named).reference.rules(rest.strip())
            )
        else:
            self.show(*rule_systems.nearest(self.actor.group).reference.rules(self.args))


class Check(SheetCommand):
    key = "check"
    usage = "SKILL[+N] [for REASON]"

    def run(self) -> None:
        typed, reason = split_reason(self.words())
        reason = one_line(reason, REASON_LIMIT)
        typed, is_secret = checks.split_secret(self.system, typed)
        own, *rival = _AGAINST.split(typed, maxsplit=1)
        if is_secret and (rival or self.actor.is_fighting):
            raise Refusal("Nothing was rolled: a check in a fight, or against someone, is open.")
        if is_secret:
            checks.check(self.actor, typed, reason, is_secret=True)
        elif rival and not fight_actions.takes_opposed_checks(self.actor):
            name, _, theirs = rival[0].partition("=")
            fight_actions.check_free(self.actor)
            checks.challenge(self.actor, own, self.anyone(name), theirs.strip())
        else:
            fight_actions.check(self.actor, typed, reason)


class Resist(SheetCommand):
    key = "resist"
    is_safe_to_suggest = False

    def run(self) -> None:
        checks.resist(self.me, self.args)


class Steal(SheetCommand):
    key = "steal"
    usage = "NAME[=THING]"
    is_safe_to_suggest = False

    def run(self) -> None:
        name, has_equals, wanted = self.words().partition("=")
        if not has_equals and _FROM.search(name):
            wanted, name = _FROM.split(name, maxsplit=1)
        theft.attempt(self.actor, self.anyone(name), wanted.strip())


class Loot(SheetCommand):
    key = "loot"
    usage = "NAME"
    help_category = "Gear"
    is_safe_to_suggest = False

    def run(self) -> None:
        theft.loot(self.actor, self.anyone(self.words()))


class Heal(SheetCommand):
    key = "heal"

    def run(self) -> None:
        name, _, method = self.args.partition("=")
        patient = self.me if name_key(name) in ("", "me") else self.anyone(name)
        health.treat(self.actor, patient, method.strip())


class Drink(SheetCommand):
    key = "drink"
    usage = "potion"

    def run(self) -> None:
        health.drink(self.actor, self.words())


class Commend(SheetCommand):
    key = "commend"
    usage = "NAME=REASON"

    def run(self) -> None:
        name, reason = self.pair()
        growth.commend(self.actor, self.someone(name), one_line(reason, REASON_LIMIT))


class Ledger(NewSheet):
    key = "xp"

    def run(self) -> None:
        self.show(*growth.ledger(self.actor))


class Raise(SheetCommand):
    key = "raise"
    usage = "SKILL"

    def run(self) -> None:
        growth.spend(self.actor, self.words())


class Introduce(SheetCommand):
    key = "introduce"

    def run(self) -> None:
        names = re.sub(r"(?i)^(?:(?:me|myself)(?:\s+|$))?(?:to\s+)?", "", self.args)
        introductions.introduce(self.actor, [self.someone(name) for name in named_list(names)])


class ShortDescription(SheetCommand):
    key = "shortdesc"

    def run(self) -> None:
        self.show(introductions.describe_briefly(self.actor, " ".join(self.args.split())))


class Longname(SheetCommand):
    key = "longname"

    def run(self) -> None:
        if (word := self.args.lower()) in ("public", "private"):
            self.show(introductions.set_longname(self.actor, "", is_public=word == "public"))
        else:
            self.show(introductions.set_longname(self.actor, one_line(self.args, _LONGNAME_LIMIT)))


class LookUpLongname(SheetCommand):
    key = "longname lookup"
    aliases = ["lookup"]
    usage = "NAME"

    def run(self) -> None:
        self.show(introductions.look_up(self.actor, self.someone(self.words())))
