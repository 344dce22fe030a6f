"""Gathers Furre!'s functions into one object, which serves as every capability but fights."""

from collections.abc import Sequence

from world.rules.belongings import strip
from world.rules.by_the_book import by_the_book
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
    entry_checks,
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
from world.rules.furre.book.kinds import PRINTED
from world.rules.furre.sheet import Sheet
from world.rules.results import Language, Parcel, ReadyMade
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
    catalog = PRINTED
    default_options = validation.DEFAULT_OPTIONS
    treatments = tuple(method.names[0] for method in healing.METHODS)

    is_edit = staticmethod(creation.is_edit)
    edit = staticmethod(creation.edit)
    approval_reasons = staticmethod(validation.approval_reasons)
    finish = staticmethod(creation.finish)

    show = staticmethod(display.show)
    show_public = staticmethod(display.show_public)
    glance = staticmethod(display.glance)
    inventory = staticmethod(display.inventory)

    buy = staticmethod(shop.buy)
    sell = staticmethod(shop.sell)
    wield = staticmethod(equipment.wield)
    wear = staticmethod(equipment.wear)
    remove = staticmethod(equipment.remove)
    take_out = staticmethod(BELONGINGS.take_out)
    strip = staticmethod(strip)
    put_in = staticmethod(BELONGINGS.put_in)

    check = staticmethod(checks.check)
    contest = staticmethod(checks.contest)
    theft_wording = staticmethod(theft.theft_wording)
    steal = staticmethod(theft.steal)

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
        return checks.read_task(typed, self.catalog).wording

    @by_the_book
    def option(self, name: str, typed: str) -> str:
        return validation.option(name, typed, self.catalog)

    @by_the_book
    def blank(self, options: Options) -> Sheet:
        return creation.blank(options, self.catalog)

    @by_the_book
    def ready_made(self, typed: str, options: Options) -> ReadyMade[Sheet]:
        return pregens.ready_made(typed, options, self.catalog)

    @by_the_book
    def ready_made_list(self) -> Sequence[Block]:
        return pregens.ready_made_list(self.catalog)

    @by_the_book
    def rules(self, typed: str) -> Sequence[Block]:
        return reference.rules(typed, self.catalog)

    @by_the_book
    def topics(self) -> Sequence[reference.Topic]:
        return reference.topics(self.catalog)

    @by_the_book
    def make_parcel(self, typed: str) -> Parcel:
        return BELONGINGS.make_parcel(typed, self.catalog)

    @by_the_book
    def language(self, typed: str) -> Language:
        return languages.language(typed, self.catalog)

    def check_entry(self, thing: object) -> None:
        entry_checks.check_entry(thing, self.catalog)

    def check_catalog(self) -> None:
        entry_checks.check_catalog(self.catalog)

    @by_the_book
    def shop(self, typed: str) -> Sequence[Block]:
        return shop.shop(typed, self.catalog)
