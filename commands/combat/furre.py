from commands.combat import CombatSet


class Fighting(CombatSet):
    key = "Furre! fight"
    rules = "furre"
