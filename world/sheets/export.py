"""Exports a character's sheets, experience and acquaintances."""

from world.blueprint.keys import room_key
from world.core import rule_systems
from world.core.exports import CHARACTER, rows, text
from world.core.features import Files
from world.records import models as records
from world.records.models import CharacterRecord


def files(character: CharacterRecord) -> Files:
    experience = records.Experience.objects.filter(character=character)
    introduced = records.Introduction.objects.filter(knower=character)
    commended = records.Commendation.objects.filter(giver=character)
    document = {
        "sheets": rows(character.sheets.all(), "group__name", "rules", "data", "submitted"),
        "experience": rows(experience, "group__name", "at", "points", "reason"),
        "introduced_to": rows(introduced, "group__name", "known__name"),
        # Whether one counted would tell of shared accounts.
        "commendations_given": rows(commended, "group__name", "receiver__name", "at", "reason"),
    }
    yield CHARACTER, document
    # A sheet whose rule system has been uninstalled is still in character.json.
    readable = character.sheets.filter(rules__in=list(rule_systems.installed()))
    for sheet in readable.select_related("group"):
        system = rule_systems.as_played_by(sheet.group, sheet.rules)
        shown = system.sheets.show(system.sheets.load(sheet.data), character.name)
        name = f"{sheet.group_id}-{room_key(sheet.group.name, ())}-{sheet.rules}"
        yield f"sheets/{name}.txt", [text(shown)]
