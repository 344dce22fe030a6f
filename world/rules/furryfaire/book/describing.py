"""Words what a trait of the catalog does."""

from world.rules.catalog import Catalog
from world.rules.furryfaire.book.things import Power, Trait
from world.rules.furryfaire.tables import Skill

SOURCE_WORDS = {
    "damage": "Damage",
    "unarmed": "unarmed Damage",
    "soak": "Soak",
    "initiative": "Initiative",
    "actions": "Additional Actions",
}


def notes(harms: str, reach: int, area: int) -> list[str]:
    """What is unusual about a Power or a weapon."""
    found = {f"Range {reach}": reach, f"area {area}": area, f"harms {harms}": harms != "Health"}
    return [words for words, is_so in found.items() if is_so]


def roll_text(power: Power, catalog: Catalog) -> str:
    skill = catalog.of(Skill).get(power.skill)
    return "+".join(filter(None, (power.attribute, skill.name if skill else power.skill.title())))


def power_text(power: Power, catalog: Catalog) -> str:
    unusual = notes(power.harms, power.range, power.area)
    return ", ".join((roll_text(power, catalog), f"Damage {power.damage}", *unusual))


def trait_text(trait: Trait, catalog: Catalog) -> str:
    effects = [
        f"{SOURCE_WORDS[kind]} {value}" if kind in SOURCE_WORDS else f"{kind} {value:+}"
        for kind, value in trait.bonuses
    ]
    effects += [f"{catalog.of(Skill)[key].name} {dice:+}" for key, dice in trait.skills]
    effects += [power_text(trait.power, catalog)] if trait.power else []
    return " ".join(filter(None, (trait.summary, ", ".join(effects) + "." * bool(effects))))
