"""Lists the commands that a FurryFaire fighter has."""

from world.rules.fighting import Verb

VERBS = (
    Verb(
        "attack",
        "attack NAME [with WEAPON] [MANEUVER...]",
        "Close in and strike. With one foe, the name can be left off.",
        "attack Mira with Sword disarm 2",
    ),
    Verb("declare", "declare ACTION", "Choose your next Action ahead of time.", "declare attack"),
    Verb("move", "move [away] [NAME] [YARDS]", "Move, free, on your own Phase.", "move away 5"),
    Verb(
        "hold",
        "hold [until PHASE | defend | ACTION [when TRIGGER]]",
        "Keep this Action for later in the Round.",
        "hold attack Mira when Mira moves",
    ),
    Verb("spring", "spring [NUMBER]", "Use an Action held for a trigger in the story.", "spring"),
    Verb("pass", "pass", "Give up this Action.", "pass"),
    Verb(
        "defend",
        "defend [Resolve | Resistance | always | never | ask]",
        "Take up an Active Defence now, or set your standing answer.",
        "defend never",
    ),
    Verb(
        "relent",
        "relent [NAME | off]",
        "Let the next roll against you go unresisted (free).",
        "relent Mira",
    ),
    Verb("stand", "stand", "Get up from prone.", "stand"),
    Verb("cover", "cover half|full [solid]", "Take cover from ranged attacks.", "cover half"),
    Verb("aid", "aid NAME", "Add dice to an ally's next roll.", "aid Mira"),
    Verb("escape", "escape [essence]", "Break out of a grapple (Full-Round).", "escape"),
    Verb("release", "release", "Let go of a grapple (free).", "release"),
    Verb("squeeze", "squeeze [off]", "Whether your grapple hurts (free).", "squeeze off"),
    Verb("extract", "extract", "Pull your weapon out after impaling.", "extract"),
    Verb(
        "technique",
        "technique ground|study|counter [NAME]",
        "Gain a lasting edge on one foe, or undo theirs (Full-Round).",
        "technique study Mira",
    ),
    Verb("heal", "heal [NAME][=METHOD]", "Treat wounds, or save the dying.", "heal Mira"),
    Verb(
        "attempt",
        "attempt CHECK [vs NAME]",
        "Spend an Action on any other roll.",
        "attempt Presence vs Mira",
    ),
    Verb("check", "check CHECK [vs NAME]", "In a fight, the same as `attempt`.", "check Stealth"),
    Verb("wield", "wield WEAPON [off]", "Ready a weapon or shield.", "wield Knife off"),
    Verb("remove", "remove WEAPON", "Put away a weapon or shield (free).", "remove Buckler"),
    Verb("get", "get [WEAPON]", "Pick up a fallen weapon.", "get Sword"),
    Verb("ground", "ground normal|paved|brick", "Name what falls land on (free).", "ground paved"),
)
