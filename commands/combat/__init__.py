"""Makes the command set that a fight puts on its fighters, from the rule system's verbs."""

from functools import cache

from evennia.commands.cmdset import CmdSet

from commands.base import Command, Takes
from world.core import rule_systems
from world.fights import fight_actions


class Order(Command):
    """One of the rule system's verbs. Its help comes from the system too."""

    auto_help = False
    is_for_the_table = True

    def run(self) -> None:
        fight_actions.order(self.actor, self.key, self.args)


class CombatSet(CmdSet):  # type: ignore[misc]
    # Above the everyday set, whose `wield` or `drop` would cost no Turn.
    priority = 1
    rules: str

    def at_cmdset_creation(self) -> None:
        for verb in rule_systems.named(self.rules).fight_verbs:
            # The everyday ones serve in a fight too, since they also take a pose or a reason.
            if verb.name not in ("attack", "check"):
                takes = Takes.A_LINE if verb.usage.strip() not in ("", verb.name) else Takes.NOTHING
                self.add(Order(key=verb.name, usage=verb.usage, takes=takes))


@cache
def set_for(rules: str) -> type[CombatSet]:
    key = f"{rule_systems.named(rules).name} fight"
    return type(f"Fighting_{rules}", (CombatSet,), {"key": key, "rules": rules})


def __getattr__(name: str) -> type[CombatSet]:
    """Evennia names a set by its path, so each has one: `commands.combat.Fighting_furre`."""
    if not name.startswith("Fighting_"):
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return set_for(name.removeprefix("Fighting_"))
