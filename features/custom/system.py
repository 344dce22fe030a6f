"""Puts the capabilities together as a rule system."""

from features.custom import making, pages, rolling, tracks
from world.rules.rule_system import RuleSystem

CUSTOM = RuleSystem(
    key="custom",
    name="Custom",
    sheets=making.Sheets(),
    checks=rolling.Checks(),
    health=tracks.Tracks(),
    growth=making.Growth(),
    reference=pages.Pages(),
    form=pages.form,
)
