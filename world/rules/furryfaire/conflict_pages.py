"""Lists the pages of `rules` on fighting. Every statement carries its source's mark."""

from world.rules.furryfaire import tables as t
from world.rules.furryfaire.fight.verbs import VERBS
from world.rules.furryfaire.gear import SHIELD_DAMAGE
from world.rules.furryfaire.pages import Page
from world.text.message import Block, table
from world.text.wording import series

_MANEUVERS = (
    ("essence [N]", f"{t.DICE_PER_ESSENCE} more dice for each Essence"),
    ("offhand, double", "strike with the off hand, or with both"),
    ("NAME and NAME", "one roll against several foes"),
    ("ambush", "open a fight on a helpless foe"),
    ("break weapon", "damage gear; also shield or armor"),
    ("disarm [N]", "knock a weapon away; also injure, catch, mental"),
    ("feint", "open a foe to your next attack (two Actions)"),
    ("stun [N]", "daze or knock out (two Actions)"),
    ("throw", "hurl a foe to the ground (two Actions)"),
    ("aim", "more dice (Full-Round)"),
    ("charge", "ram, ignoring armor (Full-Round)"),
    ("grapple [N]", "hold a foe helpless (Full-Round)"),
    ("impale [N]", "more Damage, at a risk (Full-Round)"),
)
_TWO_ACTIONS = "C It takes a second Action, your last of the Round, or else 1 Essence."
_CHOSEN = "You may add up to your Growth + 3 to the Difficulty"


def _range_table() -> list[Block]:
    times, values = zip(*t.RANGE_BANDS, strict=True)
    return [table([("Difficulty", *values)], ("Range times", *map(str, times)))]


CONFLICT_PAGES = (
    Page(
        ("Actions", "fighting", "combat", "conflict", "full-round", "instant"),
        (
            "C A Standard Action is taken on one of your Phases. An Instant one is taken out of "
            "turn, and uses up your last Action of the Round. A Free one costs nothing. A "
            "Full-Round Action gives up the rest of your Actions, and takes effect on your first "
            "Phase of the next Round. Additional Actions are taken on any Phase of your own.",
            "H The Action in hand counts among those given up. The one on which a Full-Round "
            "Action lands is still yours to use. If you pass or spend your last Action, any "
            "Additional Actions are offered on its Phase.",
            "> `fight` shows the Round, `odds` your chances, and `rules maneuvers` the ways to "
            "attack. `yield` and `flee` take you out.",
        ),
        lambda: [table((verb.name, verb.summary) for verb in VERBS)],
    ),
    Page(
        ("Maneuvers", "attack"),
        (
            "> Put these after an attack: `attack Mira with Mace stun 2`. N is Difficulty that you "
            "take on for a greater effect. `quick` pays 1 Essence in place of a second Action. "
            "Each has a page, such as `rules stun`.",
        ),
        lambda: [table(_MANEUVERS)],
    ),
    Page(
        ("Phases", "rounds", "turns", "ties"),
        (
            "C Each Round, add a d12 to your Initiative. That is your first Action's base, and "
            "each further one is 10 lower. Add a fresh d12 to each base for its Phase. Your Turn "
            "runs from your first Phase to your first of the next Round.",
            f"C High Phases go first. On a tie the order is {series(t.TIE_ORDER, 'then')} Actions; "
            "after that the higher Attribute, and after that the higher base.",
            "H You get an Action for each 10 of the total, or part of 10. One that you have not "
            "declared counts as Physical in a tie.",
            "> `declare attack feint`, `declare attempt Meditation`, `declare none`.",
        ),
    ),
    Page(
        ("Movement", "move", "yards", "prone", "helpless"),
        (
            "H Fighters stand along one line. On your own Phases you may move your Speed in yards "
            "each Round, free. An attack closes the distance by itself.",
            "H The helpless have Defence 0 and no Active Defence. The prone are helpless, and can "
            "do nothing else until they spend an Action to stand.",
            "> `move Mira`, `move away 5`, `stand`.",
        ),
    ),
    Page(
        ("Active Defence", "active defense", "defend", "relent"),
        (
            "C For an Instant Action and 1 Essence, add a fitting Skill to the Difficulty of "
            "hitting you, until your next Turn. The helpless cannot.",
            "W The Skill is Acrobatics, Dodge, Shield or a weapon's.",
            "C Resolve and Resistance can be defended too, with the Skills in `rules opposed`. "
            "Or you can relent, for a Difficulty of 0.",
            "H Your best is used; a shield or weapon must be in hand. Each of the three traits is "
            "defended separately. Relenting is free, and lasts for one roll.",
            "> You are asked only when it would help. `defend always`, `defend never` and "
            "`defend ask` set a standing answer, and `defend` or `defend Resolve` does it at "
            "once. `relent`, `relent Mira`, `relent off`.",
        ),
    ),
    Page(
        ("Ranged attacks", "range", "cover"),
        (
            "C Distance sets the Difficulty, in place of Defence. Add their shield, their cover, "
            "and Acrobatics, Dodge or Shield if they defend.",
            f"C Half cover is +{t.COVER['half']} and full +{t.COVER['full']}. If the shot has to "
            f"be lobbed over, they are +{t.COVER['half solid']} and +{t.COVER['full solid']}.",
            "H Taking cover is an Action, and moving leaves it. A thrown weapon lands by its "
            "target, and you draw another like it free. A shot can stun, disarm or break.",
            "> `cover half`; `cover full solid` for what must be shot over.",
        ),
        _range_table,
    ),
    Page(
        ("Damage", "soak", "wounds", "overlap"),
        (
            "C A hit does the weapon's Damage. The victim rolls Physical + Soak, with the attack's "
            "successes as Difficulty, and each success stops one Wound.",
            "C Several sources of Damage, or of Soak, overlap: take the best, and add 1 for each "
            "of the others.",
            f"H One success is a hit. A punch or kick does {t.UNARMED_DAMAGE}, and a shield "
            f"{SHIELD_DAMAGE}. Wounds that a GM deals are final; `check soak` can come first.",
        ),
    ),
    Page(
        ("Death Saves", "death", "dying", "excessive damage"),
        (
            "C At 0 Health, roll Physical. Each success is a Round to live unless you are treated, "
            f"and with more than {t.MOST_SUCCESSES_THAT_FAINT} you stay conscious. If one blow did "
            "more Wounds than your full Health, lose a die for each of the excess.",
            "H With no successes, you have until the Round ends. A new Wound means a new Save, "
            "which can only shorten the time. Outside a fight, a round of poses is a minute, which "
            "is ten Rounds. Your Cool level decides whether you really die.",
            "> The game rolls it for you. To help: `heal NAME`.",
        ),
    ),
    Page(
        ("Trait damage",),
        (
            "C Attributes and Essence can be damaged, and other traits for a scene. "
            "If an Attribute reaches 0, make a Death Save "
            "with its normal value, pass or fail. Failing can kill.",
            "H One who fails is dying, with this Round to live. One who passes cannot act until a "
            "point returns, and is "
            + series((f"{words} ({name})" for name, words in t.AT_ZERO.items()), "or")
            + ". Full Health and Essence stay as they were.",
            "H A Power or a weapon can do this damage. It is soaked with the Attribute that it "
            "harms, or else the one that it rolled. Armor soaks only a Physical attack.",
            "> `gm harm Mira=2 Mental`, `gm harm Mira=1 Essence`, `gm harm Mira=3` for Wounds.",
        ),
    ),
    Page(
        ("Aiding", "aid"),
        (
            "C You can have an assistant for each rank of the Skill in use. They count as gear, "
            "like a fitting tool: the first gives 2 dice, and each other 1.",
            "H In a fight it takes an Action, and helps the ally's next roll.",
            "> `aid Mira`.",
        ),
    ),
    Page(
        ("Aiming", "aim"),
        (
            "C Full-Round. Gain a die for each Action given up, as far as your Skill.",
            "> `attack aim`.",
        ),
    ),
    Page(
        ("Breaking equipment", "break"),
        (
            "C Defence is their Skill with the item less its Size, or their Dodge for armor. The "
            "item soaks with its Hardness. What gets through comes off its Health, and off its "
            "Damage, Defence or Soak. At 0 Health it is destroyed.",
            "> `attack break weapon`, `attack break shield`, `attack break armor`; `rules repair`.",
        ),
    ),
    Page(
        ("Held Actions", "hold", "spring"),
        (
            "C A held Action can be used later in the Round, after anyone else on that Phase. If "
            "you say what it is for, it is an Instant that goes first, and its Essence is waived.",
            "H One not used is offered again as the Round ends. Essence for dice is not waived. "
            "You can hold several, each for its own purpose. One held for a Full-Round Action "
            "takes effect as soon as it is set off, and gives up all your Actions then.",
            "> `hold`, and later any Action; `hold until 5`; `hold defend`; `hold attack stun when "
            "attacked`; `hold attack when Mira moves` (or attacks, or acts); `hold attack when the "
            "door opens`, and then `spring`; `hold technique study when Mira acts`.",
        ),
    ),
    Page(
        ("Multiple targets", "area effects"),
        (
            "C Roll once, with no Defence as Difficulty. Against each foe, only the successes "
            "above their Defence count.",
            "H It is a plain attack, on foes who are all in reach. A shot takes the Difficulty of "
            "the farthest, and must then beat each one's shield, cover and Active Defence.",
            "H A Power or weapon with an area also strikes all who are fighting within that many "
            "yards of its target, allies included.",
            "> `attack Mira and Tobias`.",
        ),
    ),
    Page(
        ("Off-hand", "double"),
        (
            "C The off hand is +3 Difficulty. Two strikes in one Action are +3 and +6.",
            "H A punch needs an empty hand, and is off-hand if your main one is full.",
            "> `attack offhand`, `attack double`, `attack with kick double`.",
        ),
    ),
    Page(
        ("Ambush",),
        (
            "C Before a fight, you get one free Action against a helpless foe.",
            "H First roll Physical + Stealth, with their Mental + Awareness as Difficulty. If that "
            "fails, it is an ordinary opening attack.",
            "> `attack Mira ambush`.",
        ),
    ),
    Page(
        ("Feint",),
        (
            "C Attack with Mental. With more successes than their Mental, they are helpless "
            "against your next attack.",
            _TWO_ACTIONS,
            "H The feint itself does no Damage.",
            "> `attack feint`.",
        ),
    ),
    Page(
        ("Charge",),
        (
            "C Full-Round, at a foe within your Speed. Roll Physical + Athletics, with an "
            "Additional Success for each Action given up. Damage is Physical + Size, and armor "
            "does not soak it. They go back half your run, less their Size, and fall prone if "
            "their Soak has no successes. Hitting an obstacle hurts like a fall.",
            "H Their cover is such an obstacle.",
            "> `attack charge`.",
        ),
    ),
    Page(
        ("Disarm",),
        (
            f"C {_CHOSEN}. If you hit, they must roll the same Attribute + their weapon's Skill at "
            "the Difficulty you added, or it flies a foot for each of your successes.",
            "C Doing it unarmed, injuring them (half Damage) and catching the weapon are +2 "
            "Difficulty each. You may use Mental. An entangling weapon gives you 2 dice, and a "
            "hand guard gives them 2.",
            "H A weapon that is caught or picked up goes back to its owner when either leaves.",
            "> `attack disarm 3`, adding any of `injure`, `catch`, `mental`. `get` picks it up.",
        ),
    ),
    Page(
        ("Grapple", "binding", "escape"),
        (
            f"C Full-Round, with an Additional Success for each Action given up. {_CHOSEN}, and "
            "their Physical Actions get that much harder; with no dice left they cannot try. An "
            "entangling weapon gives 2 dice. Any other weapon is binding, at +2 Difficulty.",
            "C You are both helpless. Each Round you may do Damage equal to your Size, at least 1.",
            "C Escape is Full-Round: Physical + Unarmed or Athletics + Size, and a die for each "
            "Action given up. The Difficulty is the holder's Size, added Difficulty and successes, "
            "and 2 more if entangled.",
            "H Neither can move, and the holder must let go to do anything else. The one held "
            "must escape before they can throw anyone, or flee.",
            "> `attack grapple 2` (`gentle` does no harm), `squeeze off`, `release`, `escape`.",
        ),
    ),
    Page(
        ("Impale",),
        (
            f"C Full-Round, with an impaling weapon, and an Additional Success for each Action "
            f"given up. {_CHOSEN}; each success adds 1 Damage, up to that much. You are helpless "
            "until your first Phase of the next Round, and need an Action to free the weapon.",
            "C With two Actions or more it can join a charge, losing the Additional Successes.",
            "H Combined, it rolls the weapon's Skill, and the two Damages overlap.",
            "> `attack impale 3`, `attack charge impale 2`, then `extract`.",
        ),
    ),
    Page(
        ("Stun",),
        (
            f"C {_CHOSEN}. That plus your successes comes off their Speed, Initiative and rolls, "
            "this Round and the next. A blunt weapon gives 2 dice, and any other is +2 Difficulty.",
            "C At no Speed or Initiative they are helpless, and must pass a Death Save at the "
            "Difficulty you added, or be out for ten minutes a success.",
            _TWO_ACTIONS,
            "H Their remaining Phases drop at once. Of two stuns, only the worse counts.",
            "> `attack stun 3`.",
        ),
    ),
    Page(
        ("Throw", "falling", "ground"),
        (
            "C Their Size adds to the Difficulty and yours comes off it; using a weapon is +2. "
            "They fly your Size + successes in yards, and half as high, and land prone.",
            _TWO_ACTIONS,
            "C The ground's Hardness is "
            + series(f"{n} if {g}" for g, n in t.GROUNDS.items())
            + ".",
            "H A fall does that much Damage, and 1 more for each full 3 yards of height. It is "
            "soaked at Difficulty 0, without armor.",
            "> `attack throw`. Anyone can say `ground paved`, once, in the first Round.",
        ),
    ),
    Page(
        ("Techniques",),
        (
            "W Each is Full-Round, with a die for each Action given up, and lasts against one foe. "
            "Winning ground gives 1 Defence a success, and studying them gives a die a success. "
            "Countering one is Full-Round too, at a Difficulty of Growth + its successes.",
            "H Ground rolls Physical + Acrobatics, study Mental + Awareness, and a counter the "
            "same as what it counters. They end with the fight.",
            "> `technique ground`, `technique study Mira`, `technique counter`.",
        ),
    ),
)
