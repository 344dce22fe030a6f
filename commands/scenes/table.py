"""Commands for dice, Serendipity and Timestop, and for answering yes or no."""

from commands.base import Command, Takes
from world.core import questions
from world.core.questions import Answer
from world.rules.dice import split_label
from world.rules.serendipity import fit_named
from world.scenes import serendipity, speaking, timestops
from world.text.clean import one_line
from world.text.message import notice
from world.text.names import title

_REASON_LIMIT = 200


class _TableCommand(Command):
    help_category = "At the table"
    is_for_the_table = True


class Roll(_TableCommand):
    key = "roll"
    usage = "2d10+1 [for REASON]"
    is_secret = False

    def run(self) -> None:
        expression, label = split_label(self.words())
        first, _, rest = label.partition(" ")
        reason = rest if first.lower() == "for" else label and f'"{label}"'
        speaking.roll(
            self.actor, expression, one_line(reason, _REASON_LIMIT), is_secret=self.is_secret
        )


class SecretRoll(Roll):
    key = "roll secret"
    is_secret = True


class Serendipity(_TableCommand):
    key = "serendipity"
    usage = "ITEM[=FIT]"

    def run(self) -> None:
        item, _, fit = self.words().partition("=")
        serendipity.request(self.actor, title(item, "a prop"), fit_named(fit))


class Timestop(_TableCommand):
    key = "timestop"
    takes = Takes.NOTHING

    def run(self) -> None:
        timestops.call(self.actor)


class EndTimestop(Timestop):
    key = "timestop end"

    def run(self) -> None:
        timestops.ask_to_end(self.actor)


class RenewTimestop(Timestop):
    key = "timestop renew"

    def run(self) -> None:
        timestops.ask_to_renew(self.actor)


class Yes(_TableCommand):
    key = "yes"
    aliases = ["accept"]
    usage = "[NUMBER]"
    is_safe_to_suggest = False
    answer = Answer.YES

    def run(self) -> None:
        questions.answer(self.me, self.answer, self.number(self.args), where=self.actor.room)


class No(Yes):
    key = "no"
    aliases = ["decline"]
    answer = Answer.NO


class Asks(_TableCommand):
    key = "asks"
    takes = Takes.NOTHING

    def run(self) -> None:
        self.show(*questions.prompts(self.me) or [notice("No question is waiting for you.")])
