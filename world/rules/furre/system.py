"""Furre! behind the interface that the game uses for every rule system."""

from collections.abc import Mapping, Sequence

import msgspec

from world.rules import commendations
from world.rules.furre import (
    adjusting,
    belongings,
    build,
    checks,
    equipment,
    growth,
    guide,
    healing,
    health,
    languages,
    legality,
    making,
    pregens,
    reference,
    shop,
    showing,
    theft,
)
from world.rules.furre.sheet import Sheet
from world.rules.results import Details
from world.rules.system import Options
from world.text.message import Block, Paragraph


class Furre:
    key = "furre"
    name = "Furre!"
    default_options = legality.DEFAULT_OPTIONS
    treatments = tuple(method.names[0] for method in healing.METHODS)

    option = staticmethod(legality.option)
    blank = staticmethod(making.blank)
    is_edit = staticmethod(making.is_edit)
    edit = staticmethod(making.edit)
    approval_reasons = staticmethod(legality.approval_reasons)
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
    pass_days = staticmethod(health.pass_days)
    pass_minute = staticmethod(health.pass_minute)
    harm = staticmethod(health.harm)
    stop_bleeding = staticmethod(health.stop_bleeding)
    spare = staticmethod(health.spare)
    kill = staticmethod(health.kill)
    revive = staticmethod(health.revive)
    treat = staticmethod(healing.treat)
    drink = staticmethod(healing.drink)

    experience_due = staticmethod(commendations.experience_due)
    raise_cost = staticmethod(growth.raise_cost)
    apply_raise = staticmethod(growth.apply_raise)
    adjust = staticmethod(adjusting.adjust)

    def dump(self, sheet: Sheet) -> Details:
        # By way of JSON, so that it equals what a database gives back: lists, never tuples.
        stored: Details = msgspec.json.decode(msgspec.json.encode(sheet))
        return stored

    def load(self, stored: Mapping[str, object]) -> Sheet:
        return msgspec.convert(stored, Sheet)

    def guide(self, sheet: Sheet, options: Options) -> Sequence[Block]:
        return guide.guide(making.under(sheet, options), options)

    def problems(self, sheet: Sheet, options: Options) -> Sequence[Block]:
        if sheet.is_finished:
            return []
        found = legality.problems(making.under(sheet, options), options)
        return [Paragraph(problem, bullet="- ") for problem in found]

    def is_finished(self, sheet: Sheet) -> bool:
        return sheet.is_finished

    def is_child(self, sheet: Sheet) -> bool:
        return "age_kid" in sheet.traits

    def serendipity(self, sheet: Sheet) -> tuple[int, bool]:
        return build.attribute(sheet, "INTL"), "lucky" in sheet.traits

    def check_wording(self, typed: str) -> str:
        return checks.read_task(typed).wording
