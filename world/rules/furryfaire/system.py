"""Gathers FurryFaire's functions into one object, which serves as every capability but fights."""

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
from world.rules.furryfaire.book import BOOK, guarded
from world.rules.furryfaire.book.things import Recipe, Trait
from world.rules.furryfaire.gear import Gear
from world.rules.furryfaire.pages import Page
from world.rules.furryfaire.sheet import Sheet
from world.rules.furryfaire.tables import ATTRIBUTES, FREE_SKILLS, Skill
from world.rules.results import Parcel, ReadyMade
from world.text.message import Block, Paragraph, Refusal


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
    catalog = BOOK.catalog
    sheet_type = Sheet
    default_options = creation.DEFAULT_OPTIONS
    treatments = tuple(method.name for method in healing.METHODS)

    option = staticmethod(creation.option)
    is_edit = staticmethod(creation.is_edit)
    edit = staticmethod(creation.edit)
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
    def topics(self) -> Sequence[Page]:
        return reference.topics(self.catalog)

    @by_the_book
    def shop(self, typed: str) -> Sequence[Block]:
        return shop.shop(typed, self.catalog)

    @by_the_book
    def make_parcel(self, typed: str) -> Parcel:
        return BELONGINGS.make_parcel(typed, self.catalog)

    @by_the_book
    def check_wording(self, typed: str) -> str:
        return checks.check_wording(typed, self.catalog)

    def check_entry(self, thing: object) -> None:
        if isinstance(thing, Recipe):
            pregens.built(thing, self.catalog)
        elif isinstance(thing, Gear):
            for key, weapon in guarded(self.catalog).items():
                if thing.key == weapon.key:
                    plain = self.catalog.of(Gear)[key].name
                    raise Refusal("{} comes with {}, and follows its figures.", weapon.name, plain)
        elif isinstance(thing, Skill | Trait):
            # `raise` and `sheet drop` take any of these.
            others = self.catalog.of(Trait) if isinstance(thing, Skill) else self.catalog.of(Skill)
            if others.exactly(thing.name) or thing.name.title() in ATTRIBUTES:
                raise Refusal(
                    "A trait, a Skill and an Attribute cannot share the name {}.", thing.name
                )

    def check_catalog(self) -> None:
        if len(self.catalog.of(Skill).offered) < len(FREE_SKILLS):
            raise Refusal(
                "A new sheet needs {} Skills, so that many stay on offer.", len(FREE_SKILLS)
            )

    def guide(self, sheet: Sheet, options: Options) -> Sequence[Block]:
        return guide.guide(creation.under(sheet, options))

    def problems(self, sheet: Sheet, options: Options) -> Sequence[Paragraph]:
        found = [] if sheet.is_finished else guide.problems(creation.under(sheet, options))
        return [Paragraph(problem, bullet="- ") for problem in found]

    def serendipity(self, sheet: Sheet) -> tuple[int, bool]:
        return min(13, 8 + derived.attribute(sheet, "Mental")), False

    def serendipity_stat(self, sheet: Sheet) -> str:
        return f"Mental {derived.attribute(sheet, 'Mental')}"
