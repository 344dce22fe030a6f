"""FurryFaire behind the interface that the game uses for every rule system."""

from collections.abc import Mapping, Sequence

import msgspec

from world.rules import commendations
from world.rules.furryfaire import (
    adjusting,
    belongings,
    checks,
    equipment,
    figures,
    guide,
    healing,
    health,
    making,
    points,
    pregens,
    reference,
    shop,
    showing,
)
from world.rules.furryfaire.sheet import Sheet
from world.rules.results import Details, Language, LanguageUse
from world.rules.system import Options
from world.text.message import Block, Paragraph, Refusal
from world.text.names import name_key

COMMON = Language("common", "Common")


class FurryFaire:
    key = "furryfaire"
    name = "FurryFaire"
    default_options = making.DEFAULT_OPTIONS
    treatments = tuple(method.name for method in healing.METHODS)

    option = staticmethod(making.option)
    blank = staticmethod(making.blank)
    is_edit = staticmethod(making.is_edit)
    edit = staticmethod(making.edit)
    finish = staticmethod(making.finish)
    ready_made = staticmethod(pregens.ready_made)
    ready_made_list = staticmethod(pregens.ready_made_list)

    show = staticmethod(showing.show)
    show_public = staticmethod(showing.show_public)
    glance = staticmethod(showing.glance)
    inventory = staticmethod(showing.inventory)
    rules = staticmethod(reference.rules)

    buy = staticmethod(shop.buy)
    sell = staticmethod(shop.sell)
    shop = staticmethod(shop.shop)
    wield = staticmethod(equipment.wield)
    wear = staticmethod(equipment.wear)
    remove = staticmethod(equipment.remove)
    take_out = staticmethod(belongings.take_out)
    put_in = staticmethod(belongings.put_in)
    make_parcel = staticmethod(belongings.make_parcel)

    check_wording = staticmethod(checks.check_wording)
    check = staticmethod(checks.check)
    contest = staticmethod(checks.contest)
    theft_wording = staticmethod(checks.theft_wording)
    steal = staticmethod(checks.steal)

    condition = staticmethod(health.condition)
    rest = staticmethod(health.rest)
    pass_days = staticmethod(health.pass_days)
    pass_minute = staticmethod(health.pass_minute)
    harm = staticmethod(health.harm)
    stop_bleeding = staticmethod(health.stabilized)
    spare = staticmethod(health.spare)
    kill = staticmethod(health.kill)
    revive = staticmethod(health.revive)
    treat = staticmethod(healing.treat)
    drink = staticmethod(healing.drink)

    experience_due = staticmethod(commendations.experience_due)
    raise_cost = staticmethod(points.raise_cost)
    apply_raise = staticmethod(points.apply_raise)
    adjust = staticmethod(adjusting.adjust)

    def dump(self, sheet: Sheet) -> Details:
        # By way of JSON, so that it equals what a database gives back: lists, never tuples.
        stored: Details = msgspec.json.decode(msgspec.json.encode(sheet))
        return stored

    def load(self, stored: Mapping[str, object]) -> Sheet:
        return msgspec.convert(stored, Sheet)

    def guide(self, sheet: Sheet, options: Options) -> Sequence[Block]:
        return guide.guide(making.under(sheet, options))

    def problems(self, sheet: Sheet, options: Options) -> Sequence[Block]:
        found = [] if sheet.is_finished else guide.problems(making.under(sheet, options))
        return [Paragraph(problem, bullet="- ") for problem in found]

    def approval_reasons(self, sheet: Sheet) -> Sequence[str]:
        return ()

    def is_finished(self, sheet: Sheet) -> bool:
        return sheet.is_finished

    def is_child(self, sheet: Sheet) -> bool:
        return False

    def serendipity(self, sheet: Sheet) -> tuple[int, bool]:
        return min(13, 8 + figures.attribute(sheet, "Mental")), False

    def language(self, typed: str) -> Language:
        if name_key(typed) != COMMON.key:
            raise Refusal("FurryFaire has no rules for languages. Everyone understands `say`.")
        return COMMON

    def own_language(self, sheet: Sheet) -> Language:
        return COMMON

    def can(self, sheet: Sheet, use: LanguageUse, key: str) -> bool:
        return key == COMMON.key

    def require(self, sheet: Sheet, use: LanguageUse, key: str) -> None:
        self.language(key)
