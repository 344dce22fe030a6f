from commands.combat import CombatSet


class Fighting(CombatSet):
    key = "FurryFaire fight"
    rules = "furryfaire"
