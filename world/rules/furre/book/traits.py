"""Lists the Advantages and Disadvantages. Every figure that one carries is a field of `Trait`."""

from dataclasses import dataclass, replace

from world.rules.furre.book.skills import Factor
from world.rules.furre.book.tables import Attribute
from world.rules.furre.book.types_and_houses import People
from world.rules.parsing import find, key_of

_FACTOR_WORDS: dict[Factor, str] = {
    "balance": "where balance counts, Dodge included",
    "handwork": "on fine work with the hands",
    "looks": "where looks count",
    "weapons": "with weapons and shields",
}


@dataclass(frozen=True)
class Trait:
    """`rule` words an effect that is no plain figure, and that the code applies by key."""

    name: str
    points: int
    story: str = ""
    rule: str = ""
    aliases: tuple[str, ...] = ()
    is_advantage: bool = False
    is_supernatural: bool = False
    is_visible: bool = False
    only: People | None = None
    never: People | None = None
    base: tuple[Attribute, int] | None = None
    bonuses: tuple[tuple[Factor, int], ...] = ()
    hit_points: int = 0
    initiative: int = 0
    armor: int = 0
    missile_cover: int = 0
    range_relief: int = 0
    slot_rows: int = 0
    coins: int = 0
    pedigree: int = 0

    @property
    def key(self) -> str:
        return key_of(self.name)

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name, *self.aliases)

    @property
    def effect(self) -> str:
        """What it does to the figures, in words. A story trait does nothing."""
        figures = (
            (self.hit_points, f"{self.hit_points:+} to hit points"),
            (self.initiative, f"{self.initiative:+} to initiative"),
            (self.armor, f"{self.armor:+} to armor, physical and energy"),
            (self.missile_cover, f"missiles are at -{self.missile_cover} to hit you"),
            (self.range_relief, f"range penalties are {self.range_relief} less"),
            (self.slot_rows, f"skill slots as if INTL were {self.slot_rows} higher"),
            (self.coins, f"start with {self.coins:,} coins"),
            (self.pedigree, f"Pedigree {self.pedigree}"),
        )
        parts = [f"{self.base[1]:+} to base {self.base[0]}"] if self.base else []
        parts += [f"{bonus:+} {_FACTOR_WORDS[factor]}" for factor, bonus in self.bonuses]
        parts += [words for figure, words in figures if figure]
        return "; ".join(filter(None, [*parts, self.rule]))

    @property
    def restriction(self) -> str:
        if self.is_supernatural:
            return "needs a GM's approval"
        if self.only:
            return f"{self.only}s only"
        return f"not for {self.never}s" if self.never else ""


_UNTOLD = "The book gives only its name: settle the rest with your GM."

DISADVANTAGES = (
    Trait("Addiction Alcoholic", 2, "You cannot leave drink alone."),
    Trait("Addiction Clothes", 1, "You must have something new to wear."),
    Trait("Addiction Collectibles", 1, "Your collection is never complete."),
    Trait("Addiction Euphorics", 2, "You depend on a drug."),
    Trait("Addiction Ostrixes", 1, "Ostrixes take your time and your money."),
    Trait("Addiction Raptors", 1, "Raptors take your time and your money."),
    Trait("Addiction Smoking", 1, "You are never long without a smoke."),
    Trait("Age Kid", 1, "You are a child.", "barred from Adult Groups", ("Child",)),
    Trait("All Thumbs", 1, bonuses=(("handwork", -4), ("weapons", -4))),
    Trait("Clumsy", 1, base=("DEFT", -1)),
    Trait("Deaf", 2, rule="cannot follow speech"),
    Trait("Dense", 2, base=("INTL", -1)),
    Trait("Drone", 2, _UNTOLD, only="Bugge"),
    Trait("Foreign", 1, "You grew up far away.", "another language replaces the local one"),
    Trait("Fragile", 1, hit_points=-2),
    Trait("Hard of Hearing", 1, "You miss what is said softly."),
    Trait("Homely", 1, "Nobody would call you handsome.", is_visible=True),
    Trait("Illiterate", 1, rule="cannot read or write"),
    Trait("In Debt", 1, "Home is a rented room.", "start with half the coins"),
    Trait("Mindmute", 1, _UNTOLD),
    Trait("Mindslave", 3, _UNTOLD),
    Trait("Mindwhipped", 2, _UNTOLD),
    Trait("Mute", 1, rule="cannot speak"),
    Trait("Oathbound", 1, "A vow or a code rules you.", aliases=("Code", "Oathbound/Code")),
    Trait("One-handed", 1, rule="one hand to hold things with", is_visible=True),
    Trait(
        "One-legged",
        1,
        "A lost leg, or anything else that slows you.",
        "Move is halved",
        ("Slowed Move", "One-legged/Slowed Move"),
    ),
    Trait("Poor", 1, coins=100, aliases=("Poverty",)),
    Trait("Poor Vision", 1, "Your eyes are weak."),
    Trait("Slow Reflexes", 1, initiative=-1),
    Trait("Tailless", 1, "You have no tail.", is_visible=True),
    Trait("Uneducated", 1, rule="1 Job and 3 Hobbies, whatever your INTL"),
    Trait("Unknown", 1, "You are an orphan, and nobody knows your line."),
    Trait("Wanted", 1, "The law is looking for you."),
    Trait("Weak", 2, base=("PHYS", -1)),
)

_NATURAL = (
    Trait("Ambidextrous", 2, rule="no penalties for the off hand"),
    Trait("Attractive", 1, bonuses=(("looks", 1),), is_visible=True),
    Trait("Beautiful Singing Voice", 1, "People stop to listen."),
    Trait("Boss", 2, "Between 3 and 20 NPCs answer to you."),
    Trait("Celebrity", 2, "Strangers know who you are.", is_visible=True),
    Trait("Clever Fingers", 1, "It is no help in a fight.", bonuses=(("handwork", 1),)),
    Trait("Contortionist", 1, "You bend where others do not."),
    Trait("Eagle Vision", 2, range_relief=1),
    Trait("Educated", 1, slot_rows=1),
    Trait("Foreign Nobility", 1, "You hold rank in another land."),
    Trait("Furre Greater House", 3, "It counts for less in Drakoria.", never="Bugge", pedigree=12),
    Trait("Garrison", 1, _UNTOLD),
    Trait("Gorgeous", 3, bonuses=(("looks", 3),), is_visible=True),
    Trait("Graceful", 2, "In a fight it helps only your Dodge.", bonuses=(("balance", 1),)),
    Trait("Hardy", 1, hit_points=2),
    Trait("Highborn", 2, "You come of a heroic bloodline.", only="Wyrmme", pedigree=11),
    Trait("Large", 1, hit_points=1, is_visible=True),
    Trait("Lesser House", 1, "You are of the minor nobility.", only="Furre", pedigree=11),
    Trait("Lucky", 1, rule="+1 to Serendipity"),
    Trait("Natural-born Mimic", 1, "You can copy a voice or a manner."),
    Trait("Night Vision", 1, "You see in the dark. Even a Feline must buy this."),
    Trait("Pet Dracosaur", 1, "You keep a dracosaur."),
    Trait("Pet Kiwi", 1, "You keep a kiwi."),
    Trait("Pet Minidrake", 1, "You keep a minidrake."),
    Trait("Pet Ostrix", 1, "You keep an ostrix."),
    Trait("Pet Scarhawk", 1, "You keep a scarhawk."),
    Trait("Pet Watchwyrm", 1, "You keep a watchwyrm.", only="Furre"),
    Trait("Quick Reflexes", 1, initiative=1),
    Trait("Respected", 1, "Your name is a good one.", is_visible=True),
    Trait("Rich", 3, "You have a small estate, and up to 6 staff or dependents.", coins=2000),
    Trait("Scholar", 3, slot_rows=2),
    Trait("Sharp", 2, base=("INTL", 1)),
    Trait("Skyship", 1, "A flying ship is yours."),
    Trait("Small Stature", 1, missile_cover=2, is_visible=True),
    Trait("Strong", 2, base=("PHYS", 1)),
    Trait("Super-keen Smell", 3, "You can track by scent, as nobody else can."),
    Trait("Toughness", 3, armor=1),
    Trait("Wealthy", 1, "You have a house or shop, and up to 3 staff or dependents.", coins=1000),
    Trait("Wyrmme Greater House", 3, "You are of House Kaut.", only="Wyrmme", pedigree=12),
    Trait("Wyrmme Heritage", 1, "There is a Wyrmme among your ancestors."),
)
_SUPERNATURAL = (
    Trait("Demifane", 2, _UNTOLD),
    Trait("ElvenFurre", 2, "You are of elven blood."),
    Trait("Faerie Furre", 3, "You are of faerie blood."),
    Trait("Mage", 3, "You work magic.", "can heal by a spell"),
    Trait("Psion", 2, "You have powers of the mind.", "can heal psychically"),
    Trait("VampFurre", 3, "You are a vampire.", aliases=("Vampire",)),
    Trait("WereFurre", 3, "You change your shape."),
)
ADVANTAGES = (
    *(replace(trait, is_advantage=True) for trait in _NATURAL),
    *(replace(trait, is_advantage=True, is_supernatural=True) for trait in _SUPERNATURAL),
)
TRAITS = {trait.key: trait for trait in (*ADVANTAGES, *DISADVANTAGES)}

# A character has at most one from each of these.
OPPOSITES = (
    ("strong", "weak"),
    ("sharp", "dense"),
    ("hardy", "fragile"),
    ("quick_reflexes", "slow_reflexes"),
    ("attractive", "gorgeous", "homely"),
    ("educated", "scholar", "uneducated"),
    ("poor", "wealthy", "rich"),
    ("large", "small_stature"),
    ("deaf", "hard_of_hearing"),
    ("lesser_house", "furre_greater_house", "wyrmme_greater_house", "highborn", "unknown"),
    ("clever_fingers", "all_thumbs"),
    ("ambidextrous", "one_handed"),
    ("eagle_vision", "poor_vision"),
    ("beautiful_singing_voice", "mute"),
)


def opposites_of(key: str) -> list[Trait]:
    return [TRAITS[other] for keys in OPPOSITES if key in keys for other in keys if other != key]


def trait_named(typed: str) -> Trait:
    return find(typed, TRAITS.values(), "trait", "rules traits")
