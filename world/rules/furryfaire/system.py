"""Gathers FurryFaire's functions into one object, which serves as every capability but fights."""

from collections.abc import Sequence

from world.rules.capabilities import (
    CheckRules,
    GearRules,
    GrowthRules,
    HealthRules,
    LanguageRules,
    Options,
    Reference,
    SheetRules,
)
from world.rules.furryfaire import (
    checks,
    creation,
    derived,
    display,
    equipment,
    gm_changes,
    guide,
    healing,
    health,
    points,
    pregens,
    reference,
    shop,
)
from world.rules.furryfaire.belongings import BELONGINGS
from world.rules.furryfaire.sheet import Sheet
from world.text.message import Block, Paragraph


class FurryFaire(
    SheetRules[Sheet],
    CheckRules[Sheet],
    GearRules[Sheet],
    HealthRules[Sheet],
    GrowthRules[Sheet],
    LanguageRules[Sheet],
    Reference,
):
    key = "furryfaire"
    name = "FurryFaire"
    sheet_type = Sheet
    default_options = creation.DEFAULT_OPTIONS
    treatments = tuple(method.name for method in healing.METHODS)

    option = staticmethod(creation.option)
    blank = staticmethod(creation.blank)
    is_edit = staticmethod(creation.is_edit)
    edit = staticmethod(creation.edit)
    finish = staticmethod(creation.finish)
    ready_made = staticmethod(pregens.ready_made)
    ready_made_list = staticmethod(pregens.ready_made_list)

    show = staticmethod(display.show)
    show_public = staticmethod(display.show_public)
    glance = staticmethod(display.glance)
    inventory = staticmethod(display.inventory)
    rules = staticmethod(reference.rules)
    topics = staticmethod(reference.topics)

    buy = staticmethod(shop.buy)
    sell = staticmethod(shop.sell)
    shop = staticmethod(shop.shop)
    wield = staticmethod(equipment.wield)
    wear = staticmethod(equipment.wear)
    remove = staticmethod(equipment.remove)
    take_out = staticmethod(BELONGINGS.take_out)
    put_in = staticmethod(BELONGINGS.put_in)
    make_parcel = staticmethod(BELONGINGS.make_parcel)

    check_wording = staticmethod(checks.check_wording)
    check = staticmethod(checks.check)
    contest = staticmethod(checks.contest)
    theft_wording = staticmethod(checks.theft_wording)
    steal = staticmethod(checks.steal)

    condition = staticmethod(health.condition)
    rest = staticmethod(health.rest)
    break_rest = staticmethod(health.break_rest)
    pass_days = staticmethod(health.pass_days)
    pass_minute = staticmethod(health.pass_minute)
    harm = staticmethod(health.harm)
    cure = staticmethod(health.cure)
    stop_bleeding = staticmethod(health.stabilized)
    spare = staticmethod(health.spare)
    come_to = staticmethod(health.come_to)
    kill = staticmethod(health.kill)
    revive = staticmethod(health.revive)
    treat = staticmethod(healing.treat)
    drink = staticmethod(healing.drink)

    raise_cost = staticmethod(points.raise_cost)
    earn = staticmethod(points.earn)
    apply_raise = staticmethod(points.apply_raise)
    adjust = staticmethod(gm_changes.adjust)

    def guide(self, sheet: Sheet, options: Options) -> Sequence[Block]:
        return guide.guide(creation.under(sheet, options))

    def problems(self, sheet: Sheet, options: Options) -> Sequence[Paragraph]:
        found = [] if sheet.is_finished else guide.problems(creation.under(sheet, options))
        return [Paragraph(problem, bullet="- ") for problem in found]

    def serendipity(self, sheet: Sheet) -> tuple[int, bool]:
        return min(13, 8 + derived.attribute(sheet, "Mental")), False
