"""Lists our rulings where the book is silent or at odds with itself, as players read them."""

from dataclasses import dataclass
from typing import LiteralString


@dataclass(frozen=True)
class Ruling:
    """It is shown on its chapter's page, and on the page of each key in `about`."""

    name: str
    chapter: str
    text: LiteralString
    about: tuple[str, ...] = ()


def _chapter(chapter: str, *entries: tuple[str, LiteralString, str]) -> tuple[Ruling, ...]:
    return tuple(Ruling(name, chapter, text, tuple(keys.split())) for name, text, keys in entries)


# fmt: off
RULINGS = (
    *_chapter(
        "Types",
        ("Furres and Wyrmmes", "A Dragon is a Wyrmme. The seven Types that are not Mythicals or "
         "Bugges are Furres. Bugge is a Type only where a Group allows it.", "dragon bugge drone"),
    ),
    *_chapter(
        "Attributes",
        ("Spellings", "DEX means DEFT, INT means INTL, and PHY means PHYS. Punch means Fisticuffs, "
         "and Kick means Kickfighting.", ""),
        ("Attribute range", "All 10 points must be spent. Only Strong or Sharp can bring an "
         "Attribute to 13.", "strong sharp"),
        ("Lowering a base", "It pays for Advantages as a 2-point Disadvantage would, and the limit "
         "of 5 stands. It cannot be done to a base that a trait already moves. Setting an "
         "Attribute to 7 lowers its base for you.", "weak dense clumsy"),
    ),
    *_chapter(
        "Traits",
        ("Trait costs", "Every Advantage costs its points, whichever sign the book prints.", ""),
        ("Opposites", "Traits that cancel or outdo each other cannot be taken together. Each "
         "trait's page names its own opposites.", ""),
        ("Story traits", "A trait with no figure changes no roll by itself. Play it, and add a "
         "modifier when the table agrees that it matters: `check Perception -2 poor eyes`.", ""),
        ("Supernatural Advantages", "These need a GM's approval, and other players never see them "
         "on your sheet. Mage and Psion each allow a healing roll; the rest are story only.",
         "demifane elvenfurre faerie_furre mage psion vampfurre werefurre"),
        ("Fine handwork", "This means the Handicrafts, the musical instruments, Forgery, "
         "Lockpicking, Pawmagery and Pickpocketing. For anything else, add `with handwork` to the "
         "check. Unarmed fighting is neither handwork nor a weapon skill.",
         "clever_fingers all_thumbs"),
        ("Where balance counts", "It always counts in Dodge, Acrobat, Climber, dancing and riding. "
         "For anything else, add `with balance` to the check. In a fight it counts only in Dodge.",
         "graceful"),
        ("Where looks count", "You say when they do: `check Looks` rolls WILL with the bonus, and "
         "`check Etiquette with looks` adds it to a skill.", "attractive gorgeous"),
        ("Slowed movement", "One-legged halves your Move, rounding up.", "one_legged"),
        ("Either hand", "Ambidextrous lifts the off hand's -1 to hit and its need for 2 more PHYS. "
         "The -1 for attacking with two weapons remains.", "ambidextrous"),
    ),
    *_chapter(
        "Houses",
        ("Naming a House", "A Furre noble may leave the House unnamed. The Highborn must name a "
         "bloodline. No House is closed to a Type that its Advantage allows, and Pedigree changes "
         "no roll.", "lesser_house furre_greater_house highborn"),
    ),
    *_chapter(
        "Skills",
        ("Unlisted skills", "The book uses Dodge and Grapple without listing them. Both are Easy, "
         "and based on DEFT.", "dodge grapple"),
    ),
    *_chapter(
        "Skill slots",
        ("Slots past 13", "The book's table stops at INTL 13. Rows 14 and 15 are ours.",
         "educated scholar"),
        ("Empty slots", "A slot holds a skill of exactly its level. One left empty at `sheet done` "
         "stays open, and `sheet skill` can fill it later with something new.", ""),
    ),
    *_chapter(
        "Languages",
        ("Learning languages", "Everyone has the Continuity's own language; the Foreign have one "
         "other instead. Each further language or script takes a slot, is based on INTL, and "
         "cannot be tried unlearned.", "foreign"),
        ("Literacy", "Unless Illiterate, you have your own language's script for free. To read "
         "or write a language you need both it and its script, which is Therian wherever the book "
         "names no other. Magian needs only the script.",
         "illiterate therian_script barabic_script taigorian_script magian_script"),
        ("Speech and hearing", "The Mute can follow speech, and the Deaf can speak. Both can read "
         "and write.", "mute deaf"),
    ),
    *_chapter(
        "Money",
        ("Starting coins", "In Debt halves whatever you would otherwise start with. Until "
         "`sheet done`, a change of fortune changes your purse, but what is spent stays spent.",
         "poor wealthy rich in_debt"),
        ("Selling", "Until `sheet done` the shop refunds the whole price. After that it pays half, "
         "or a quarter for damaged goods, rounded down.", ""),
        ("Potion price", "The book has potions, but no price for them. We charge 100.",
         "healing_potion"),
        ("Bundles", "Ammunition is sold in whole bundles, so an order is rounded up. With a "
         "Group's option `ammunition uncounted`, none is needed or used up.",
         "arrow quarrel sling_stone"),
    ),
    *_chapter(
        "Weapons",
        ("Crossbow price", "The book prices the Medium Crossbow at 75, between 335 and 940. We "
         "take that for a dropped digit, and charge 575.", "medium_crossbow"),
        ("Two hands", "Two hands take 2 off the PHYS needed for a melee weapon only. A bow takes "
         "two hands and a sling one, and every missile weapon needs the PHYS that is listed. "
         "With a Group's option `twohands all`, bows and crossbows get the 2 off as well.",
         "one_handed staves bows slings"),
        ("Energy weapons", "The book has armor against energy, but no weapon that deals it, so we "
         "add the Torch. Its blows meet the Energy points of armor, as does Avoid Armor with it.",
         "torch"),
        ("Throwing", "Blades and spears are thrown with their own Thrown skills. An axe, bludgeon "
         "or flail is thrown with its usual skill.", "thrown_blades thrown_spears"),
    ),
    *_chapter(
        "Armor",
        ("Armor and Move", "Armor's DEFT limit applies to initiative, Defense and every DEFT roll, "
         "but not to Move. You can wear one suit and one helmet, and hold one shield.", ""),
        ("Shield Hits", "A melee attack that misses only because of Parry strikes the shield for "
         "its rolled damage. At 0 Hits the shield breaks.",
         "small_shield medium_shield large_shield"),
    ),
    *_chapter(
        "Armor table",
        ("Beyond the table", "Armor 0 stops nothing. Past armor 8 or a blow of 14, take off half "
         "the armor, rounded down, and 1 more if the armor is odd and the blow even. There, a blow "
         "of 3 or more always gets 1 through, and a lesser one nothing.", ""),
    ),
    *_chapter(
        "Checks",
        ("Doubles", "A double that makes the roll is a critical success, and one that misses is a "
         "critical failure.", ""),
        ("Opposed checks", "Both sides roll. A critical success beats any plain roll, and a "
         "critical failure loses to any. Otherwise whoever is further under their number, or less "
         "far over it, wins. A tie goes to neither.", ""),
        ("Perception", "`check Perception` rolls INTL to notice something. That and Detective are "
         "the rolls that a Full Helm hinders.", "full_helm detective"),
    ),
    *_chapter(
        "Theft",
        ("Picking a pocket", "The thief checks Pickpocketing, and on a success takes what was "
         "named, or 10 coins if nothing was. Nothing held or worn can be taken. The victim checks "
         "Perception or Detective, whichever is better, and notices on a success that beats the "
         "thief's roll. A thief's critical success is never noticed, and a critical failure always "
         "is, unless the victim is unconscious.", "pickpocketing"),
    ),
    *_chapter(
        "Hit points",
        ("Heavily Injured", "You are Heavily Injured below half your hit points, with the half "
         "rounded down. The -3 applies to every check and attack, but not to Defense.", ""),
        ("Knockout", "You are knocked out when the damage that gets through is more than half the "
         "hit points you had before the blow.", ""),
        ("Waking", "In a fight, roll 2d10 at or under your remaining hit points + 2, at the end of "
         "the Turn that felled you and of each of your own. Otherwise you wake when the fight "
         "ends, when you are healed, or after a minute of story time. Below 0 hit points it "
         "takes rest, healing or the scene's end, when anyone not bleeding wakes with at least 1. "
         "Until you wake you can take no exit, though `home` and `stop` work. With a Group's "
         "option `waking phys`, the roll is on PHYS + 2.", ""),
    ),
    *_chapter(
        "Healing",
        ("A day of rest", "A day is one real day, and a GM can pass more. It turns at midnight "
         "UTC, or at the hour in a Group's option `dawn`. Nobody mends by rest while bleeding.",
         ""),
        ("Healing rolls", "The book leaves out a roll of 3: it counts as the middle figure. A Mage "
         "or Psion needs no other roll. A psychic healer's own damage ignores armor, and follows "
         "the points really healed.", "mage psion healing_potion"),
        ("Tending wounds", "First aid stops bleeding and restores no hit points. After a failure, "
         "that patient must wait a minute for another try. Any healing that leaves a patient at 0 "
         "or more stops the bleeding too.", "physicker"),
    ),
    *_chapter(
        "Dying",
        ("A minute of bleeding", "This is story time, never the clock: ten Rounds in a fight, and "
         "otherwise a full round of poses, or when a GM passes time. Nobody bleeds while their "
         "player is away.", ""),
        ("Cool levels", "Your level is the lower of the Group's and the one you last accepted "
         "there. When the dice say dead: at Cool 1 you are unconscious and stable, and there are "
         "no Death Blows; at Cool 2 the same, unless you say yes to dying; at Cool 3 you are dead, "
         "in that Continuity only.", ""),
        ("Spared and revived", "A character who is spared is left at least 1 hit point short of "
         "death. One whom a GM brings back wakes with at least 1 hit point.", ""),
    ),
    *_chapter(
        "Experience",
        ("Commendations", "One player may commend another once in 14 days, whichever characters "
         "they use, and never from the same account or an address the other has played from. Your "
         "count runs for each 14-day period, and experience is topped up as it rises.", ""),
        ("Raising", "Skills, languages and scripts rise one step at a time. Attributes do not "
         "rise. Half points are kept.", ""),
    ),
    *_chapter(
        "Damage",
        ("Damage levels", "Every damage figure is a rung of one ladder, which goes on past its top "
         "by +1/+1/+1 a rung. A PHYS roll is a d10 on your unarmed damage.", ""),
        ("Kick damage", "A kick is one rung above a punch: PHYS 11 punches for 2/3/4 and kicks for "
         "2/4/6.", "kickfighting"),
    ),
    *_chapter(
        "Initiative",
        ("Ties", "Initiative is rolled each Round. A tie goes to the higher usable DEFT, and then "
         "to a d10.", ""),
        ("Declaring", "You declare each kind of Action and whom it is aimed at. Weapon, maneuvers "
         "and Movement can wait for your Turn. There is no penalty for changing your mind if your "
         "target has left or lost their link, or if you declared only a struggle.", ""),
        ("Held Turns", "You are asked whether to cut in before each Turn that you could pre-empt. "
         "You still get your own Turn each Round. A held Turn keeps what you declared for it, "
         "unless that was `hold`, and is lost if you are knocked out.", ""),
        ("Latecomers", "One who joins before a Round's Turns begin takes part in it. Otherwise "
         "they act from the next.", ""),
    ),
    *_chapter(
        "Move",
        ("Moving and acting", "With an Action you move 4 squares at most; with none, your whole "
         "Move. At DEFT 13, Move is 9.", ""),
        ("The ground", "Enemies start 2 squares apart. No two fighters share a square, and only an "
         "enemy who is standing bars your way. Every melee attack reaches the next square, and so "
         "do healing and picking up.", ""),
        ("Fallen", "On the ground you cannot move, attack or hold anyone until you spend a Turn "
         "standing. One who is knocked out falls, and wakes there.", ""),
        ("Dropped things", "A dropped thing lies on your square, and a thrown one on the target's. "
         "Anyone may use it, but it goes back to its owner when they leave or the fight ends. Shot "
         "ammunition is gone. Armor cannot be changed in a fight.", ""),
    ),
    *_chapter(
        "Defense",
        ("Choosing a Defense", "Your best source is used unless you pick another. A weapon's Hit "
         "never adds, but too little PHYS and All Thumbs subtract. A missile weapon is no source. "
         "Parry adds only against melee, when the shield is the source. The fallen, grappled and "
         "unconscious have Defense -3.", "shield_use"),
    ),
    *_chapter(
        "Range",
        ("Counting squares", "Distance is counted without diagonals, and nothing past a weapon's "
         "range can be tried. Eagle Vision eases every penalty, the one for an adjacent foe "
         "included, and never makes a bonus.", "eagle_vision"),
    ),
    *_chapter(
        "Attacks",
        ("Target number", "Add usable DEFT, skill level and the weapon's Hit; subtract the "
         "Defense; then apply every other modifier.", ""),
        ("Reloading", "A crossbow starts a fight loaded, if you carry a quarrel. Reloading needs "
         "your other hand empty.", "crossbows"),
        ("A fallen foe", "Attacks that you ordered before your target was knocked out are not "
         "made. To strike the unconscious you must say so afresh.", ""),
    ),
    *_chapter(
        "Criticals",
        ("The missing 8", "The book has no critical success 8, so it is rolled again. When a 10 "
         "calls for two rolls, further 10s are rolled again too.", ""),
        ("Two criticals", "Each is applied in turn, so the second may fall back where the first "
         "did not. Criticals apply to every roll to hit, except a stray blow's.", ""),
        ("Armor in criticals", "Damage goes to body armor, and to the helmet once that is useless. "
         "Half armor halves Toughness too, and a head shot passes it.", "toughness"),
        ("What is dropped", "Only what is in a hand. An attacker drops the weapon in use, and a "
         "target whatever is in the off hand first.", ""),
        ("Jammed and stuck", "Only a crossbow or a flail can jam. Only a melee weapon can stick: "
         "otherwise you are off balance. A stuck weapon leaves your hand, and one that you cannot "
         "free comes back after the fight.", "crossbows flails"),
        ("Stray blows", "One can go toward anyone next to the attacker or the target, or anyone in "
         "a missile's range. The target may choose nobody.", ""),
        ("Free attacks", "One is a plain attack with what is in hand, from where you stand, and "
         "you may turn it down. An extra Action won outside your Turn is another.", ""),
    ),
    *_chapter(
        "Maneuvers",
        ("Multiple Actions", "Each Action past the first puts -2 on every Action of the Turn. "
         "A Turn has 5 at most, and two weapons together count as one. With a Group's option "
         "`actions flat`, it is -2 however many there are.", ""),
        ("Desperation", "Both effects apply: PHYS counts 2 higher for unarmed damage, weapons and "
         "holds, and the damage then rises two rungs. The -2 applies to the desperate attack "
         "too.", ""),
        ("Combining", "Disarm, Trip and Grapple do no damage, so none goes with another of them, "
         "with Avoid Armor or with a Death Blow. A missile can disarm, but not trip.", ""),
        ("Holds", "A grappler can squeeze, bite, defend or let go. The victim gets one struggle a "
         "Turn. A counter-grapple is a Grapple roll to hit; after it each holds the other, and "
         "either may squeeze or escape. Nobody who is held can flee, but they can `yield`.",
         "grapple"),
        ("Checks in a fight", "A check is an Action, and has an Action's penalties. One that a GM "
         "calls for, or that is opposed, takes no time.", ""),
        ("Death Blow wounds", "The bleeding comes at the end of each Round, and first aid stops "
         "it. After the fight it goes on, at 10 hit points for each minute of story time.", ""),
        ("Avoid Armor", "It passes worn armor and helmet. Toughness still counts.", "toughness"),
        ("Bite and Claw", "Each does punch damage, with its own skill. You may bite someone you "
         "are holding.", "bitefighting clawfighting"),
        ("Trip", "It is -2 to hit and does no damage. The target makes a DEFT check or falls.", ""),
        ("Assist", "Spend your Action on an attack roll. If it hits, your ally's next attack on "
         "that target this Round gets +2.", ""),
    ),
)
# fmt: on
