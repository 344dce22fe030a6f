"""Commands to start, watch and leave a fight."""

from commands.base import Command, Takes
from world.fights import bouts, fight_actions

_WORKINGS_SHOWN = 4
_MOST_WORKINGS = 40


class _FightCommand(Command):
    help_category = "Fights"
    is_safe_to_suggest = False
    is_for_the_table = True


class Attack(_FightCommand):
    key = "attack"
    takes = Takes.PARAGRAPHS

    def run(self) -> None:
        typed, _, pose = self.args.partition("=")
        fight_actions.attack(
            self.actor, " ".join(typed[:500].split()), pose.strip().removeprefix(":")
        )


class Odds(_FightCommand):
    key = "odds"
    is_safe_to_suggest = True

    def run(self) -> None:
        self.show(*fight_actions.odds(self.actor, self.args))


class Fight(_FightCommand):
    key = "fight"
    takes = Takes.NOTHING
    is_safe_to_suggest = True

    def run(self) -> None:
        fight_actions.show(self.actor)


class JoinFight(_FightCommand):
    key = "fight join"
    usage = "NAME"

    def run(self) -> None:
        fight_actions.join(self.actor, fight_actions.body_of(self.actor), self.words())


class Skip(_FightCommand):
    key = "fight skip"

    def run(self) -> None:
        fight_actions.skip(self.actor, self.args)


class EndFight(Fight):
    key = "fight end"

    def run(self) -> None:
        fight_actions.ask_to_end(self.actor)


class Working(_FightCommand):
    key = "fight working"
    aliases = ["working"]
    usage = "[NUMBER]"

    def run(self) -> None:
        most = min(self.number(self.args) or _WORKINGS_SHOWN, _MOST_WORKINGS)
        self.show(*fight_actions.working(self.actor, most))


class Yield(_FightCommand):
    key = "yield"
    takes = Takes.NOTHING

    def run(self) -> None:
        bouts.own_bout(self.actor).leave(self.me.id, "yield")


class Flee(Yield):
    key = "flee"

    def run(self) -> None:
        bouts.own_bout(self.actor).flee(self.me.id)
