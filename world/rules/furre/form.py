"""Describes the choices of a new Furre! sheet as a form for the site."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from world.rules.capabilities import Options
from world.rules.catalog import Entries
from world.rules.forms import (
    Cluster,
    Field,
    Option,
    Owned,
    Section,
    SheetForm,
    left_or_over,
    number_field,
    tick_box,
)
from world.rules.furre import build, creation, pregens, validation
from world.rules.furre.book import tables
from world.rules.furre.book.gear import Armor, Gear, Shield, Weapon
from world.rules.furre.book.lookup import houses_offered, of_kind
from world.rules.furre.book.skills import Skill
from world.rules.furre.book.traits import Trait
from world.rules.furre.book.types_and_houses import House, Type
from world.rules.furre.listings import sentence
from world.rules.furre.sheet import Item, Sheet
from world.rules.parsing import Named
from world.text.wording import count


def form(sheet: Sheet, options: Options) -> SheetForm:
    sheet = creation.under(sheet, options)
    wares = defaultdict(list)
    catalog = sheet.catalog
    for ware in catalog.of(Gear).offered:
        wares[ware.category].append((ware.name, ware.cost))
    sections = (
        Section(
            "Origins",
            "Your Type changes no figures, though a few traits are open only to some Types.",
            (Cluster(tuple(_origins(sheet, options))),),
        ),
        Section(
            "Attributes",
            f"Each starts at {tables.BASE}, and 10 is average. Share {tables.ATTRIBUTE_POINTS} "
            f"points among them, at most {tables.MOST_ON_ONE_ATTRIBUTE} to any one.",
            (Cluster(tuple(_attributes(sheet))),),
        ),
        Section(
            "Traits",
            f"These are optional. You may have {tables.MOST_ADVANTAGE_POINTS} points of "
            "Advantages, and pay for each with a point of Disadvantages.",
            (
                Cluster(tuple(_traits(sheet, are_advantages=True)), "Advantages"),
                Cluster(
                    (*_traits(sheet, are_advantages=False), *_lowerings(sheet)), "Disadvantages"
                ),
            ),
        ),
        Section(
            "Skills",
            "INTL sets how many you have. A Hobby rolls at its Attribute, a Job at +1 and a "
            "Vocation at +2. Your own language is free; each other takes a slot.",
            tuple(_skills(sheet)),
        ),
    )
    ready_made = tuple((one.name, one.summary) for one in pregens.offered(catalog))
    return SheetForm(
        sections, tuple(_tallies(sheet)), dict(wares), tuple(map(_owned, sheet.items)), ready_made
    )


def _with_own[T: Named](
    offered: Iterable[T], entries: Entries[T], keys: Iterable[str | None]
) -> list[T]:
    """A choice that the Group has since withdrawn is listed, to be changed."""
    return list(dict.fromkeys([*offered, *(entries[key] for key in keys if key)]))


def _origins(sheet: Sheet, options: Options) -> Iterator[Field]:
    catalog = sheet.catalog
    types = _with_own(validation.allowed_types(options, catalog), catalog.of(Type), [sheet.type])
    unchosen = {"": Option("Not chosen", "")}
    yield Field(
        "type",
        "Type",
        sheet.type or "",
        ({} if sheet.type else unchosen)
        | {one.key: Option(catalog.label(one), f"type {one.name}") for one in types},
    )
    houses = {
        one.key: Option(
            f"{catalog.label(one)} ({count(sheet.catalog.of(Trait)[one.trait].points, 'point')})",
            f"house {one.name}",
        )
        for one in _with_own(houses_offered(catalog), catalog.of(House), [sheet.house])
    }
    yield Field(
        "house",
        "House",
        sheet.house or "",
        {"": Option("None", "house none", gives_up=True)} | houses,
        "Noble birth is an Advantage.",
    )
    own = build.own_language(sheet)
    offered = of_kind("language", catalog=catalog)
    tongues = _with_own(offered, catalog.of(Skill), [own, sheet.base_language])
    yield Field(
        "native",
        "Native language",
        own or "",
        ({} if own else unchosen)
        | {one.key: Option(catalog.label(one), f"native {one.name}") for one in tongues},
        f"Any but {sheet.catalog.of(Skill)[sheet.base_language].name} is the Disadvantage Foreign.",
    )


def _attributes(sheet: Sheet) -> Iterator[Field]:
    for entry in tables.ATTRIBUTE_ENTRIES:
        yield number_field(
            entry.key,
            f"{entry.names[1]} ({entry.key})",
            build.attribute(sheet, entry.key),
            range(tables.LOWEST, tables.HIGHEST + 1),
            f"stats {entry.key}=",
            f"{sentence(entry.meaning)} Base {build.base(sheet, entry.key)}.",
        )


def _traits(sheet: Sheet, *, are_advantages: bool) -> Iterator[Field]:
    traits = sheet.catalog.of(Trait)
    housed = {house.trait for house in houses_offered(sheet.catalog)}
    for trait in _with_own(traits.offered, traits, sheet.traits):
        if trait.is_advantage != are_advantages:
            continue
        is_on = trait.key in sheet.traits
        # A House or a native language brings these, and takes them away.
        if (trait.key in housed and (sheet.house or not is_on)) or trait.key == "foreign":
            continue
        notes = (sentence(trait.effect) or trait.story, sentence(trait.restriction))
        yield tick_box(
            f"trait-{trait.key}",
            f"{sheet.catalog.label(trait)} ({trait.points})",
            f"take {trait.name}",
            f"drop {trait.name}",
            is_on=is_on,
            hint=" ".join(filter(None, notes)),
        )


def _lowerings(sheet: Sheet) -> Iterator[Field]:
    for name in tables.ATTRIBUTES:
        yield tick_box(
            f"lowered-{name}",
            f"Lowered {name} ({tables.LOWERED_BASE_PAYS})",
            f"lower {name}",
            f"restore {name}",
            is_on=name in build.lowered_bases(sheet),
            hint=f"Its base is {tables.LOWEST}.",
        )


def _skills(sheet: Sheet) -> Iterator[Cluster]:
    groups = defaultdict(list)
    skills = sheet.catalog.of(Skill)
    for skill in _with_own(skills.offered, skills, sheet.skills):
        options = {"": Option("None", f"drop {skill.name}", gives_up=True)} | {
            name.lower(): Option(name, f"skill {skill.name}={name.lower()}")
            for name in tables.LEVEL_NAMES.values()
        }
        level = tables.LEVEL_NAMES[sheet.skills[skill.key]] if skill.key in sheet.skills else ""
        title = f"{skill.group} ({skill.attribute})" if skill.kind == "skill" else "Languages"
        groups[title].append(
            Field(f"skill-{skill.key}", sheet.catalog.label(skill), level.lower(), options)
        )
    for title, fields in groups.items():
        yield Cluster(tuple(fields), title)


def _tallies(sheet: Sheet) -> Iterator[tuple[str, str]]:
    left, spent = build.attribute_points_left(sheet), build.advantage_points(sheet)
    most, owed = tables.MOST_ADVANTAGE_POINTS, spent - build.paying_points(sheet)
    free = build.slot_words(build.free_slots(sheet))
    yield "Attribute points", left_or_over(left, tables.ATTRIBUTE_POINTS)
    yield "Advantage points", left_or_over(most - spent, most) + f", {owed} unpaid" * (owed > 0)
    yield "Skill slots", f"{free or 'None'} left"
    yield "Coins", f"{sheet.coins:,} left"


def _owned(item: Item) -> Owned:
    if item.place != "carried":
        where = "worn" if item.place == "worn" else "in hand"
        return Owned(item.gear.name, f"{item.label}, {where}", "remove")
    verb = (
        "wear" if isinstance(item.gear, Armor) else "wield" * isinstance(item.gear, Weapon | Shield)
    )
    return Owned(item.gear.name, item.label, verb)
