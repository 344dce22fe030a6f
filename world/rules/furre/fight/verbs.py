"""Lists the commands that a fighter has."""

from world.rules.fighting import Verb

# fmt: off
VERBS = (
    Verb("attack", "attack [NAME] [with WEAPON] [MANEUVER...]",
         "Declare an attack, and make it on your Turn, closing in if need be. "
         "Join further deeds on with `then`.", "attack Bo with kick trip"),
    Verb("declare", "declare ACTION", "Only declare, and be asked again on your Turn.",
         "declare attack Bo"),
    Verb("move", "move toward NAME | away [from NAME] | SQUARES DIRECTION...",
         "Move without diagonals: up to 4 squares if you also act.", "move 2 north 1 east"),
    Verb("hold", "hold", "Save your Turn, to cut in ahead of someone later.", "hold"),
    Verb("pass", "pass", "Do nothing more this Turn.", "pass"),
    Verb("defend", "defend", "Full Defense: give up your Action for +2 Defense.", "defend"),
    Verb("guard", "guard SOURCE | best", "Choose where your Defense comes from. It takes no time.",
         "guard Dodge"),
    Verb("assist", "assist [ALLY] [against FOE]",
         "Distract a foe, so that an ally's next attack this Round is at +2.",
         "assist Cy against Bo"),
    Verb("wield", "wield ITEM [two hands | off hand]", "Draw a weapon or shield, as Movement.",
         "wield Long Knife off hand"),
    Verb("wear", "wear SHIELD", "Take up a shield. Armor cannot be changed in a fight.",
         "wear Small Shield"),
    Verb("remove", "remove ITEM", "Put away something you hold, as Movement.", "remove Sword"),
    Verb("drop", "drop ITEM", "Let go of something you hold.", "drop Sword"),
    Verb("get", "get [ITEM]", "Pick something up, or tug a stuck weapon free, as Movement.",
         "get Sword"),
    Verb("reload", "reload", "Reload a crossbow: an Action, with both hands.", "reload"),
    Verb("unjam", "unjam", "Clear a jammed weapon: a whole Turn.", "unjam"),
    Verb("stand", "stand", "Get up from the ground: a whole Turn.", "stand"),
    Verb("escape", "escape [desperation]", "Try to break a hold. If you do, you can still act.",
         "escape"),
    Verb("counter", "counter [desperation]", "Grapple whoever holds you, so that you can squeeze.",
         "counter then squeeze"),
    Verb("squeeze", "squeeze [desperation]", "Hurt someone you hold: a whole Turn.", "squeeze"),
    Verb("release", "release", "Let go of someone you hold.", "release then attack Bo"),
    Verb("heal", "heal [NAME] [with magic | psychic | potion]",
         "First aid to stop bleeding, or other healing: an Action, from the next square.",
         "heal Cy"),
    Verb("drink", "drink [potion]", "Drink a Healing Potion: an Action.", "drink potion"),
    Verb("check", "check SKILL[+N]", "Roll a skill or an Attribute: an Action.", "check Acrobat"),
)
# fmt: on
