"""Gathers Furre!'s functions into one object, which serves as every capability but fights."""

from collections.abc import Sequence

from world.rules.belongings import strip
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
from world.rules.furre import (
    build,
    checks,
    creation,
    display,
    equipment,
    gm_changes,
    growth,
    guide,
    healing,
    health,
    languages,
    pregens,
    reference,
    shop,
    theft,
    validation,
)
from world.rules.furre.belongings import BELONGINGS
from world.rules.furre.sheet import Sheet
from world.text.message import Block, Paragraph


class Furre(
    SheetRules[Sheet],
    CheckRules[Sheet],
    GearRules[Sheet],
    HealthRules[Sheet],
    GrowthRules[Sheet],
    LanguageRules[Sheet],
    Reference,
):
    key = "furre"
    name = "Furre!"
    sheet_type = Sheet
    default_options = validation.DEFAULT_OPTIONS
    treatments = tuple(method.names[0] for method in healing.METHODS)

    option = staticmethod(validation.option)
    blank = staticmethod(creation.blank)
    is_edit = staticmethod(creation.is_edit)
    edit = staticmethod(creation.edit)
    approval_reasons = staticmethod(validation.approval_reasons)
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
    strip = staticmethod(strip)
    put_in = staticmethod(BELONGINGS.put_in)
    make_parcel = staticmethod(BELONGINGS.make_parcel)

    check = staticmethod(checks.check)
    contest = staticmethod(checks.contest)
    theft_wording = staticmethod(theft.theft_wording)
    steal = staticmethod(theft.steal)

    language = staticmethod(languages.language)
    own_language = staticmethod(languages.own_language)
    can = staticmethod(languages.can)
    require = staticmethod(languages.require)

    condition = staticmethod(health.condition)
    rest = staticmethod(health.rest)
    break_rest = staticmethod(health.break_rest)
    pass_days = staticmethod(health.pass_days)
    pass_minute = staticmethod(health.pass_minute)
    come_to = staticmethod(health.come_to)
    harm = staticmethod(health.harm)
    cure = staticmethod(health.cure)
    stop_bleeding = staticmethod(health.stop_bleeding)
    spare = staticmethod(health.spare)
    kill = staticmethod(health.kill)
    revive = staticmethod(health.revive)
    treat = staticmethod(healing.treat)
    drink = staticmethod(healing.drink)

    raise_cost = staticmethod(growth.raise_cost)
    apply_raise = staticmethod(growth.apply_raise)
    adjust = staticmethod(gm_changes.adjust)

    def guide(self, sheet: Sheet, options: Options) -> Sequence[Block]:
        return guide.guide(creation.under(sheet, options), options)

    def problems(self, sheet: Sheet, options: Options) -> Sequence[Paragraph]:
        if sheet.is_finished:
            return []
        found = validation.problems(creation.under(sheet, options), options)
        return [Paragraph(problem, bullet="- ") for problem in found]

    def is_child(self, sheet: Sheet) -> bool:
        return "age_kid" in sheet.traits

    def serendipity(self, sheet: Sheet) -> tuple[int, bool]:
        return build.attribute(sheet, "INTL"), "lucky" in sheet.traits

    def check_wording(self, typed: str) -> str:
        return checks.read_task(typed).wording
