"""Lists the pages of `rules` on characters and checks, each statement with its source's mark."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from world.rules.catalog import Catalog
from world.rules.commendations import SCHEDULE, points
from world.rules.furryfaire import creation, powers, pregens, rulings, shop
from world.rules.furryfaire import tables as t
from world.rules.furryfaire.gear import SPEED_LOST_PERCENT
from world.rules.furryfaire.guide import SKILLS_EXAMPLE, STATS_EXAMPLE, ranks_text
from world.rules.furryfaire.sheet import Sheet
from world.text.message import Block, paragraph, table
from world.text.wording import series


@dataclass(frozen=True)
class Page:
    """A line opens with C, W or H for its source, or with > if it says what to type."""

    names: tuple[str, ...]
    lines: tuple[str, ...]
    extra: Callable[[], Iterable[Block]] = tuple
    # The part that follows a Group's catalog and options.
    listing: Callable[[Catalog], Iterable[Block]] | None = None


def _active(trait: t.Resisting) -> str:
    return series((key.title() for key in t.ACTIVE_SKILLS[trait]), "or")


def _blank(catalog: Catalog) -> Sheet:
    return creation.blank(catalog.options, catalog)


def _routine_table(catalog: Catalog) -> list[Block]:
    ranks, at_ten = range(1, t.HIGHEST_RANK + 1), rulings.routine_at_ten(_blank(catalog))
    difficulties = (t.routine_difficulty(rank, at_ten) for rank in ranks)
    return [table([("Difficulty", *difficulties)], ("Skill", *map(str, ranks)))]


def _ammunition_here(catalog: Catalog) -> list[Block]:
    return [paragraph("It is counted in this Group.")] * rulings.counts_ammunition(_blank(catalog))


CHARACTER_PAGES = (
    Page(
        ("Making a character", "creation", "sheet", "points"),
        (
            f"W Attributes start at {ranks_text(t.FREE_ATTRIBUTES)} in any order, and five Skills "
            f"at {ranks_text(t.FREE_SKILLS)}. You have {t.STARTING_POINTS} Discretionary Points "
            f"for more. Nothing goes above {t.HIGHEST_RANK}.",
            f"H An Attribute's next rank costs {t.ATTRIBUTE_PRICE} times that rank, and a Skill's "
            f"{t.SKILL_PRICE} times. Points left over are kept. You have {t.STARTING_COINS} coins.",
            f"> `sheet new`, `sheet {STATS_EXAMPLE}`, `sheet {SKILLS_EXAMPLE}`, `sheet done`.",
        ),
    ),
    Page(
        ("Pregens", "ready-made"), (), listing=lambda catalog: pregens.ready_made_list(catalog)[1:]
    ),
    Page(
        ("Attributes", *t.ATTRIBUTES),
        (
            f"W The four are {series(t.ATTRIBUTES)}. One goes into every roll, and also sets how "
            "many dice you keep.",
            "C Each Action belongs to one of them, which decides how it is resisted.",
        ),
    ),
    Page(
        ("Skills",),
        (
            "H Anyone may try a Skill, at rank 0. A Group can add its own, which roll with Mental "
            "unless you name another Attribute: `check Physical+Sailing`.",
        ),
        listing=lambda catalog: creation.skill_list(_blank(catalog)),
    ),
    Page(
        ("Traits", *t.DERIVED, "Defense", "Size"),
        (
            f"W Size runs from -{t.LARGEST_SIZE} to +{t.LARGEST_SIZE}. Up to {t.FREE_SIZE} either "
            "way is free, and each further step costs a point.",
            "W Defence is the lower of Physical and Mental, less Size, plus a shield. Initiative "
            "is Physical + Mental - Size. Essence is Social + Spiritual, and one point of it buys "
            f"{t.DICE_PER_ESSENCE} dice.",
            "H Resolve is the lower of Mental and Social, and Resistance the lower of Social and "
            "Spiritual. Health is 5 + Physical + Endurance + Size. Speed is 10 + Physical + "
            "Athletics + Size, in yards a Round.",
            f"H Growth is 1, and one more for each {t.POINTS_PER_GROWTH} points earned in play. "
            "Defence is never below 0, nor Health, Speed or Initiative below 1. A GM can override "
            "any of these on a sheet.",
        ),
    ),
    Page(
        ("Dice", "pool", "successes", "botch"),
        (
            "W Add Attribute, Skill and bonus dice, take away the Difficulty, and roll that many "
            "d12s: at least one, at most ten. Keep the best, as many as the Attribute. A kept 9, "
            "10 or 11 is one success, and a 12 is two.",
            "W Each die past the tenth lets you keep one more.",
            "H Once ten are kept, each further die is an Additional Success.",
            "W Additional Successes can at most double what you rolled, so they never rescue a "
            "miss. A Minimum Success takes the place of a die. Reduced Successes come off the "
            "total, and less than none is a botch.",
        ),
    ),
    Page(
        ("Checks", "difficulty", "routine"),
        (
            "C With nobody opposing you, the Difficulty follows from the Skill at which the task "
            "would be routine.",
            "H One success is enough. The figure for Skill 10 is ours: the chapter repeats a row. "
            "A Group can make it 16 or 14, as printed: `group option GROUP=routine10 16`.",
            "C In a fight, a check takes an Action.",
            "> `check Stealth`, `check Mental+Stealth`, `check Craft routine 4`, `check Craft "
            "master`, `check Stealth difficulty 3` (or `Stealth-3`), `check Stealth+2`. You can "
            "add `essence`, `aided 2`, `additional 1`, `minimum 1` or `reduced 1`.",
        ),
        listing=_routine_table,
    ),
    Page(
        ("Opposed checks", "resisting", "relenting"),
        (
            "C If they resist, the Difficulty is their Defence against a Physical roll, Resolve "
            "against a Mental or Social one, and Resistance against a Spiritual one. If they "
            "relent, it is 0. An Active Defence adds a Skill, for 1 Essence.",
            f"W That Skill is {_active('Defence')}, or a weapon's, for Defence; "
            f"{_active('Resolve')} for Resolve; {_active('Resistance')} for Resistance.",
            "H If they answer with a Skill or Attribute instead, both roll: most successes wins.",
            "> `check Presence vs Mira`. She answers `yes` to resist, or `resist relent`, "
            "`resist active`, `resist Resistance` or `resist Awareness`.",
            "> In a fight she resists with her trait, unless she has typed `relent`, and is asked "
            "about an Active Defence.",
        ),
    ),
    Page(
        ("Gear", "weapons", "armor", "shields", "coins", "selling"),
        (
            "W Armor slows you: "
            + series(f"{weight} by {lost}%" for weight, lost in SPEED_LOST_PERCENT.items())
            + ". The ranges of Soak, shield Defence and Hardness are the wiki's too.",
            "H Each item's own figures are ours, and its Health is Hardness + Size. "
            "The shop pays half the Cost, less damage; before `sheet done`, all of it.",
            "> `buy Sword`, `wield Sword`, `wield Knife off`, `wear Leather`, `remove`, `sell`.",
        ),
        listing=shop.front,
    ),
    Page(
        ("Ammunition",),
        (
            "H Arrows are not counted, unless your Charter says that they are. Then each shot uses "
            "one up, for each target, and a bow with none left cannot shoot.",
            "> `buy 24 Arrows`. A Group's leader types `group option GROUP=ammunition counted`.",
        ),
        listing=_ammunition_here,
    ),
    Page(
        ("Repair",),
        (
            "C A craftsman charges 1 for each point of damage, and takes a day over each. The "
            "Difficulty of the work is the item's Hardness.",
            "H A hired craftsman never fails. Your own work is free, and rolls Mental + Craft; if "
            "it fails, wait a day. An item cannot be used while it is being repaired.",
            "> `buy repair Sword`, or `check repair Sword`.",
        ),
    ),
    Page(
        ("Healing", "rest", "treatment"),
        (
            "C Each day brings back one point of Health, of Essence and of a damaged Attribute. "
            "Medicine can hasten healing, and so can Herbalist, given the materials.",
            "H Roll Mental + the Skill: each success restores 1 Health, once a day for each "
            "patient. Any success saves the dying and wakes the knocked out. The dying can be "
            "tried again, but each try takes a Round. Herbalist uses up a Poultice.",
            "H A day is a real day, or one that a GM passes. Anyone still senseless when a scene "
            "ends, and not dying, wakes with at least 1 Health.",
            "> `heal Mira`, or `heal Mira=herbalist`.",
        ),
    ),
    Page(
        ("Powers", "gifts", "talents", "sources"),
        (
            "H We have no list of these. A GM grants named sources of Damage, Soak, Initiative or "
            "Additional Actions, and sources of one kind overlap as in `rules damage`.",
            "H A GM can also grant a Power that is an attack of its own. It is resisted as its "
            "Attribute is, and its only maneuver is `aim`. A Physical one with a range is a ranged "
            "attack; any other reaches that many yards. Give only the figures that it needs.",
            "> `gm adjust Mira=grant Stone Hands unarmed 3`.",
            f"> `gm adjust Mira={powers.EXAMPLE}`; then `attack Tobias with Mind Lash`.",
            "H A Group can list traits and Powers of its own, which are bought with points. Their "
            "Damage, Soak, Initiative and Actions are sources, and their other bonuses add. A GM "
            "can `grant` one by its name.",
        ),
        listing=creation.trait_list,
    ),
    Page(
        ("Experience", "raise", "xp"),
        (
            "W Characters grow by spending Discretionary Points.",
            f"H One experience is worth {t.POINTS_PER_EXPERIENCE} points. The next rank costs "
            f"{t.ATTRIBUTE_PRICE} times that rank for an Attribute, and {t.SKILL_PRICE} times for "
            "a Skill. Spare points are spent first. Growth counts points as you earn them.",
            "H Commendations in one period earn experience as in Furre!: "
            + series(f"{points(due)} for {least}" for least, due in SCHEDULE)
            + ".",
            "> `xp`, `raise Blades`, `raise Physical`.",
        ),
    ),
    Page(
        ("Theft", "steal"),
        (
            "H Roll Physical + Subterfuge against their Defence to take something that is not worn "
            "or held. They notice if Mental + Awareness gets more successes than you did.",
            "> `steal Mira=3 coins`.",
        ),
    ),
)
