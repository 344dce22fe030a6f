"""Keeps the Python names of release 6c47502 working, for scripts that were written against it.

Nothing of ours uses these names. When you move or change one, add a line:

    a module moved      MODULES  "old.module": "new.module"
    a name moved        NAMES    "old.module.name": "new.module.name"
    a function changed  NAMES    "old.module.name": changed("new.module.name", list, old="new")
    a function gone     NAMES    "old.module.name": an_adapter
    a value gone        NAMES    "old.module.NAME": Made(lambda: ...)
    a member renamed    NAMES    "old.module.Class.name": "new_name"
    a member gone       NAMES    "old.module.Class.name": an_adapter, or a property

A function that now takes an `Actor` where it took a Character needs no line. What is still at its
old path cannot be adapted here, and must itself go on taking its old arguments. Adapters reach the
game through `today`, so that this file imports none of it.
"""

from operator import attrgetter, itemgetter
from types import GenericAlias
from typing import Any

from world.old_imports import Finder, Made, changed, today

MODULES: dict[str, str | None] = {
    "commands.account": "commands.accounts.account",
    "commands.arriving": "commands.accounts.arriving",
    "commands.building": "commands.dreams.building",
    "commands.channels": "commands.social.channels",
    "commands.combat.furre": "commands.combat",
    "commands.combat.furryfaire": "commands.combat",
    "commands.company": "commands.social.company",
    "commands.composing": "commands.scenes.composing",
    "commands.dreams": "commands.dreams.dreams",
    "commands.fights": "commands.fights.fights",
    "commands.gm": "commands.sheets.gm",
    "commands.groups": "commands.groups.groups",
    "commands.looking": "commands.dreams.looking",
    "commands.moving": "commands.dreams.moving",
    "commands.private": "commands.social.pages",
    "commands.requests": "commands.groups.requests",
    "commands.safety": "commands.social.safety",
    "commands.scenes": "commands.scenes.logs",
    "commands.settings": "commands.accounts.settings",
    "commands.sheets": "commands.sheets.sheets",
    "commands.speaking": "commands.scenes.speaking",
    "commands.staff": "commands.accounts.staff",
    "commands.table": "commands.scenes.table",
    "commands.things": "commands.sheets.gear",
    "world.blueprint.faults": "world.text.toml.faults",
    "world.blueprint.fields": "world.text.toml.fields",
    "world.blueprint.outline": "world.text.toml.outline",
    "world.blueprint.syntax": "world.text.toml.syntax",
    "world.play": None,
    "world.play.accounts": "world.accounts.accounts",
    "world.play.acts": "world.core.audit_log",
    "world.play.amending": "world.scenes.amending",
    "world.play.archive": "world.scenes.history.log_access",
    "world.play.aside": "world.core.runtime.background",
    "world.play.assent": "world.scenes.assent",
    "world.play.bans": "world.accounts.bans",
    "world.play.bequests": "world.accounts.inheritance",
    "world.play.building": "world.dreams.building",
    "world.play.chance": "world.core.randomness",
    "world.play.channels": "world.social.channels",
    "world.play.charters": "world.groups.charters",
    "world.play.checks": "world.sheets.checks",
    "world.play.clock": "world.core.clock",
    "world.play.company": "world.social.company",
    "world.play.configured": "world.core.configured",
    "world.play.consent": "world.scenes.consent",
    "world.play.deleting": "world.dreams.deleting",
    "world.play.departed": "world.core.departed",
    "world.play.doors": "world.dreams.doors",
    "world.play.drafts": "world.scenes.drafts",
    "world.play.dreams": "world.dreams.dreams",
    "world.play.entries": "world.scenes.entries",
    "world.play.erasure": "world.accounts.erasure",
    "world.play.faults": "world.core.runtime.faults",
    "world.play.fighters": "world.fights.bodies",
    "world.play.fighting": "world.fights.fight_actions",
    "world.play.fights": "world.fights.bouts",
    "world.play.first_world": "world.starter.first_world",
    "world.play.gm": "world.scenes.gm_powers",
    "world.play.groups": "world.groups.groups",
    "world.play.growth": "world.sheets.growth",
    "world.play.health": "world.sheets.health",
    "world.play.hosting": "world.dreams.hosting",
    "world.play.housekeeping": "world.core.runtime.housekeeping",
    "world.play.introductions": "world.sheets.introductions",
    "world.play.judging": "world.sheets.gm_sheets",
    "world.play.links": "world.core.online",
    "world.play.logs": "world.scenes.history.logs",
    "world.play.looking": "world.dreams.looking",
    "world.play.lookup": "world.core.lookup",
    "world.play.making": "world.sheets.creation",
    "world.play.membership": "world.core.membership",
    "world.play.moderation": "world.accounts.moderation",
    "world.play.mortality": "world.sheets.death",
    "world.play.movement": "world.dreams.movement",
    "world.play.muting": "world.core.muting",
    "world.play.news": "world.core.news",
    "world.play.npcs": "world.npcs.placing",
    "world.play.order": "world.scenes.pose_order",
    "world.play.outages": "world.core.runtime.outages",
    "world.play.outbox": "world.core.outbox",
    "world.play.pages": "world.social.pages",
    "world.play.panels": "world.core.panels",
    "world.play.panels.backlog": "world.social.backlog",
    "world.play.panels.fight": "world.fights.panel",
    "world.play.panels.hooks": "world.core.panels.subscriptions",
    "world.play.panels.mapping": "world.dreams.map_panel",
    "world.play.panels.own": "world.accounts.panels",
    "world.play.panels.place": "world.scenes.panels",
    "world.play.panels.sending": "world.core.panels.sending",
    "world.play.panels.stale": "world.core.panels.stale",
    "world.play.panels.story": "world.scenes.post_changes",
    "world.play.panels.viewers": "world.core.panels.viewers",
    "world.play.panels.watching": "world.core.panels.watching",
    "world.play.passwords": "world.accounts.passwords",
    "world.play.plans": "world.dreams.plans",
    "world.play.preferences": "world.accounts.preferences",
    "world.play.presence": "world.accounts.presence",
    "world.play.profiles": "world.social.profiles",
    "world.play.questions": "world.core.questions",
    "world.play.readers": "world.scenes.history.readers",
    "world.play.reports": "world.social.reports",
    "world.play.requests": "world.groups.requests",
    "world.play.retention": "world.accounts.retention",
    "world.play.rights": "world.core.rights",
    "world.play.safety": "world.social.safety",
    "world.play.scenes": "world.scenes.scenes",
    "world.play.seals": "world.groups.seals",
    "world.play.searching": "world.scenes.history.searching",
    "world.play.seats": "world.core.runtime.session_state",
    "world.play.serendipity": "world.scenes.serendipity",
    "world.play.sheets": "world.sheets.sheets",
    "world.play.speaking": "world.scenes.speaking",
    "world.play.staff": "world.accounts.staff",
    "world.play.stamps": "world.core.public_ids",
    "world.play.stays": "world.scenes.stays",
    "world.play.steps": "world.dreams.build_steps",
    "world.play.strangers": "world.scenes.strangers",
    "world.play.summons": "world.social.summons",
    "world.play.surveying": "world.dreams.listings",
    "world.play.systems": "world.core.rule_systems",
    "world.play.takeout": "world.accounts.data_export",
    "world.play.takeout_records": "world.accounts.export_records",
    "world.play.theft": "world.sheets.theft",
    "world.play.things": "world.sheets.gear",
    "world.play.throttle": "world.accounts.throttle",
    "world.play.tickets": "world.accounts.tickets",
    "world.play.timestops": "world.scenes.timestops",
    "world.play.tongues": "world.sheets.languages",
    "world.play.transaction": "world.core.transaction",
    "world.play.travel": "world.dreams.travel",
    "world.play.typists": "world.scenes.typing_indicator",
    "world.play.views": "world.scenes.views",
    "world.play.welcome": "world.accounts.welcome",
    "world.records.prepared": "world.internals.prepared",
    "world.rules.furre.adjusting": "world.rules.furre.gm_changes",
    "world.rules.furre.combat_tables": "world.rules.furre.book.combat_tables",
    "world.rules.furre.fight.aiming": "world.rules.furre.fight.to_hit",
    "world.rules.furre.fight.arms": "world.rules.furre.fight.weaponry",
    "world.rules.furre.fight.blows": "world.rules.furre.fight.attack_rolls",
    "world.rules.furre.fight.describing": "world.rules.furre.fight.descriptions",
    "world.rules.furre.fight.ground": "world.rules.furre.fight.dropped_items",
    "world.rules.furre.fight.handling": "world.rules.furre.fight.item_actions",
    "world.rules.furre.fight.moving": "world.rules.furre.fight.movement",
    "world.rules.furre.fight.policy": "world.rules.furre.fight.npc_tactics",
    "world.rules.furre.fight.reading": "world.rules.furre.fight.parse_orders",
    "world.rules.furre.fight.reading_attacks": "world.rules.furre.fight.parse_attacks",
    "world.rules.furre.figures": "world.rules.furre.derived",
    "world.rules.furre.gear": "world.rules.furre.book.gear",
    "world.rules.furre.legality": "world.rules.furre.validation",
    "world.rules.furre.making": "world.rules.furre.creation",
    "world.rules.furre.peoples": "world.rules.furre.book.types_and_houses",
    "world.rules.furre.showing": "world.rules.furre.display",
    "world.rules.furre.skills": "world.rules.furre.book.skills",
    "world.rules.furre.tables": "world.rules.furre.book.tables",
    "world.rules.furre.traits": "world.rules.furre.book.traits",
    "world.rules.furryfaire.adjusting": "world.rules.furryfaire.gm_changes",
    "world.rules.furryfaire.fight.arms": "world.rules.furryfaire.fight.weaponry",
    "world.rules.furryfaire.fight.blows": "world.rules.furryfaire.fight.attack_pools",
    "world.rules.furryfaire.fight.contests": "world.rules.furryfaire.fight.rolled_actions",
    "world.rules.furryfaire.fight.entering": "world.rules.furryfaire.fight.joining",
    "world.rules.furryfaire.fight.footwork": "world.rules.furryfaire.fight.simple_actions",
    "world.rules.furryfaire.fight.loans": "world.rules.furryfaire.fight.borrowed_weapons",
    "world.rules.furryfaire.fight.orders": "world.rules.furryfaire.fight.parse_orders",
    "world.rules.furryfaire.fight.policy": "world.rules.furryfaire.fight.npc_tactics",
    "world.rules.furryfaire.fight.reading": "world.rules.furryfaire.fight.parse_attacks",
    "world.rules.furryfaire.fight.striking": "world.rules.furryfaire.fight.attack_rolls",
    "world.rules.furryfaire.fight.vetting": "world.rules.furryfaire.fight.validation",
    "world.rules.furryfaire.fight.waiting": "world.rules.furryfaire.fight.prompts",
    "world.rules.furryfaire.figures": "world.rules.furryfaire.derived",
    "world.rules.furryfaire.making": "world.rules.furryfaire.creation",
    "world.rules.furryfaire.showing": "world.rules.furryfaire.display",
    "world.rules.furryfaire.tasks": "world.rules.furryfaire.parse_checks",
    "world.rules.system": "world.rules.rule_system",
    "world.rules.typed": "world.rules.parsing",
}


def _panel_builders() -> dict[Any, Any]:
    builders, panels = (
        today("world.core.panels.sending.builders")(),
        today("world.core.panels.stale.Panel"),
    )
    named = {name.title(): panel for name, panel in vars(panels).items()}
    return {named[name]: build for name, build in builders.items() if name in named}


def _own_rows() -> tuple[object, ...]:
    return tuple(
        rows for each in today("world.core.features.installed")() for rows in each.own_rows
    )


def _missed_after(record: Any) -> int | None:
    if record.link_lost_at is None:
        return None
    character = today("world.core.lookup.character")(record.pk)
    return int(today("world.social.read_marks.position")(character, "story"))


def _apply_outcome(opened: Any, outcome: Any) -> None:
    today("world.sheets.health.apply")(opened.character.room, opened, outcome)


def _face_death(opened: Any) -> None:
    character = opened.character
    room = character.room if character.is_in_world else today("world.core.lookup.foyer")()
    today("world.sheets.death.face_death")(opened, room)


def _check_free_to_act(*characters: Any) -> None:
    first = today("world.core.actors.Actor").here(characters[0])
    today("world.sheets.sheets.check_free_to_act")(first, *characters[1:])


def _business() -> type:
    """Its `carry_out` was given the proposer's Character."""

    class Business(today("world.scenes.assent.MotionKind")):  # type: ignore[misc]
        def __init__(
            self, kind: str, name: str, carry_out: Any, asks_newcomers: bool = False
        ) -> None:
            super().__init__(
                kind, name, lambda by, details: carry_out(by.character, details), asks_newcomers
            )

        def propose(self, proposer: Any, voters: Any, question: str, **details: object) -> None:
            here = today("world.core.actors.Actor").here(proposer)
            super().propose(here, voters, question, **details)

    return Business


# Charters were pure, and must still be read with no game running.
_FIRST_RULES = {"furre": "Furre!", "furryfaire": "FurryFaire"}


def _amend(terms: Any, settings: dict[str, str]) -> Any:
    return today("world.rules.charter.amend_terms")(terms, settings, _FIRST_RULES)


def _explain(terms: Any) -> Any:
    name = {"none": "No rules", **_FIRST_RULES}.get(terms.rules, terms.rules)
    return today("world.rules.charter.explain_terms")(terms, name)


def _of_each_system(part: str) -> Made:
    def make() -> dict[str, Any]:
        systems = today("world.core.rule_systems.installed")()
        return {key: attrgetter(part)(systems[key]) for key in _FIRST_RULES}

    return Made(make)


def _member_of_a_capability(system: Any, name: str) -> Any:
    """`system.buy`, for `system.gear.buy`."""
    for part in ("sheets", "checks", "gear", "health", "growth", "languages", "reference"):
        if not name.startswith("_") and hasattr(vars(system).get(part), name):
            return getattr(vars(system)[part], name)
    raise AttributeError(f"'RuleSystem' object has no attribute {name!r}")


@Made
def _flat_interface() -> type:
    """Every capability in one class, to annotate with or to subclass."""
    kinds = ("Sheet", "Check", "Gear", "Health", "Growth", "Language")
    names = (*(f"{kind}Rules" for kind in kinds), "Reference")
    members: dict[str, Any] = {
        "__class_getitem__": classmethod(GenericAlias),
        **dict.fromkeys(("key", "name", "sheet_type", "treatments")),
        "show": lambda self, sheet, name: None,
        "stop_bleeding": lambda self, sheet: None,
        "raise_cost": lambda self, sheet, typed: None,
    }
    return type("RuleSystem", tuple(today(f"world.rules.capabilities.{n}") for n in names), members)


def _furre_parcel_of(gear: Any, number: int, damage: int = 0) -> Any:
    if gear is today("world.rules.furre.book.gear.COIN"):
        return today("world.rules.belongings.purse")(number)
    item = today("world.rules.furre.sheet.Item")(gear.key, number, damage=damage)
    return today("world.rules.belongings.parcel_of")(item)


def _furre_lists() -> dict[str, object]:
    """The book's entries were constants, and the functions that find them stood beside those."""
    old, new = "world.rules.furre", "world.rules.furre.book"

    def listed(kind: str, shape: Any) -> Made:
        return Made(lambda: shape(today(f"{new}.kinds.PRINTED").of(today(f"{new}.{kind}"))))

    def opposites(traits: Any) -> tuple[tuple[str, ...], ...]:
        sets = (
            tuple(key for key, other in traits.items() if other is one or other.is_opposed_to(one))
            for one in traits.offered
        )
        return tuple(keys for keys in dict.fromkeys(sets) if keys[1:])

    def side(is_advantage: bool) -> Made:
        return listed(
            "traits.Trait",
            lambda all_: tuple(t for t in all_.offered if t.is_advantage == is_advantage),
        )

    finders = (
        "skills.of_kind",
        "skills.script_of",
        "skills.skill_named",
        "traits.opposites_of",
        "traits.trait_named",
    )
    return {
        f"{old}.gear.GEAR": listed("gear.Gear", dict),
        f"{old}.gear.WARES": listed("gear.Gear", attrgetter("offered")),
        f"{old}.gear.POTION": listed("gear.Gear", itemgetter("healing_potion")),
        f"{old}.gear.CATEGORIES": listed(
            "gear.Gear", lambda gear: tuple(dict.fromkeys(one.category for one in gear.offered))
        ),
        f"{old}.skills.SKILLS": listed("skills.Skill", dict),
        f"{old}.traits.TRAITS": listed("traits.Trait", dict),
        f"{old}.traits.ADVANTAGES": side(True),
        f"{old}.traits.DISADVANTAGES": side(False),
        f"{old}.traits.OPPOSITES": listed("traits.Trait", opposites),
        f"{old}.peoples.TYPES": listed("types_and_houses.Type", dict),
        f"{old}.peoples.HOUSES": listed("types_and_houses.House", dict),
        f"{old}.pregens.RECIPES": listed("recipes.Recipe", attrgetter("offered")),
        **{f"{old}.{name}": f"{new}.lookup.{name.partition('.')[2]}" for name in finders},
    }


def _belongings_of(game: str, *shared: str) -> dict[str, object]:
    """Each game had its own copy of these functions."""
    module = f"world.rules.{game}.belongings"

    def method(name: str) -> Made:
        return Made(lambda: getattr(today(f"{module}.BELONGINGS"), name))

    functions = ("with_items", "added", "removed", *shared)
    methods = ("stacks_named", "extract", "take_out", "put_in", "make_parcel")
    return {
        **{f"{module}.{name}": f"world.rules.belongings.{name}" for name in functions},
        **{f"{module}.{name}": method(name) for name in methods},
    }


def _furryfaires_tables() -> dict[str, object]:
    """These were Python constants, and are now the entries of its book."""
    package = "world.rules.furryfaire"

    def entries(kind: str) -> Any:
        return today(f"{package}.book.BOOK").catalog.of(today(f"{package}.{kind}"))

    def listed(kind: str) -> Made:
        return Made(lambda: entries(kind).offered)

    def all_gear() -> dict[str, object]:
        return dict(today(f"{package}.book.all_gear")(today(f"{package}.book.BOOK").catalog))

    return {
        f"{package}.gear.WEAPONS": listed("gear.Weapon"),
        f"{package}.gear.ARMORS": listed("gear.Armor"),
        f"{package}.gear.SHIELDS": listed("gear.Shield"),
        f"{package}.gear.WARES": listed("gear.Gear"),
        f"{package}.gear.GEAR": Made(all_gear),
        f"{package}.gear.POULTICE": Made(lambda: all_gear()["poultice"]),
        f"{package}.tables.SKILLS": Made(lambda: dict(entries("tables.Skill"))),
        f"{package}.pregens.RECIPES": listed("book.things.Recipe"),
    }


NAMES: dict[str, object] = {
    "commands.combat.furre.Fighting": "commands.combat.Fighting_furre",
    "commands.combat.furryfaire.Fighting": "commands.combat.Fighting_furryfaire",
    **{
        f"commands.fights.{name}": f"commands.npcs.npcs.{name}"
        for name in (
            "Npcs",
            "NewNpc",
            "RemoveNpc",
            "VoiceNpc",
            "CommandNpc",
            "AutomateNpc",
            "RunNpc",
        )
    },
    "commands.sets.commands_in": "commands.base.commands_in",
    "typeclasses.sessions.Session.seat": "saved_state",
    "typeclasses.sessions.Session.take_seat": lambda self, seat: self.restore_state(seat),
    "world.play.accounts.characters_of": "world.core.lookup.characters_of",
    "world.play.assent.Business": Made(_business),
    "world.play.company.players_by_dream": "world.core.online.players_by_dream",
    "world.play.erasure.OWN_ROWS": Made(_own_rows),
    "world.play.fighters.npcs_in": "world.dreams.looking.npcs_in",
    **{
        f"world.play.fights.{name}": f"world.fights.interruptions.{name}"
        for name in ("break_off", "resettle", "welcome_back", "withdraw")
    },
    "world.play.health.apply": _apply_outcome,
    "world.play.hosting.unseal": "world.groups.seals.unseal",
    "world.play.logs.read": changed("world.scenes.history.logs.read", list),
    "world.play.logs.recall": changed("world.scenes.history.logs.recall", list),
    "world.play.looking.exits_from": "world.dreams.ways.built_in",
    "world.play.looking.names_everyone": "world.scenes.strangers.names_everyone",
    "world.play.mortality.face_death": _face_death,
    "world.play.npcs.MOST_IN_A_ROOM": "world.blueprint.plan.NPCS_PER_ROOM",
    "world.play.npcs.command": "world.npcs.running.command",
    "world.play.npcs.set_automatic": "world.npcs.running.set_automatic",
    "world.play.npcs.show": "world.npcs.running.show",
    "world.play.npcs.voice": "world.npcs.running.voice",
    "world.play.panels.own.sheet": "world.sheets.panel.sheet",
    "world.play.panels.own.tuned_channels": "world.social.panel.tuned_channels",
    "world.play.panels.own.waiting_questions": "world.core.panels.waiting.waiting_questions",
    "world.play.panels.place.rooms": "world.dreams.room_panel.rooms",
    "world.play.panels.sending.BUILDERS": Made(_panel_builders),
    "world.play.panels.viewers.by_naming": "world.scenes.panels.by_naming",
    "world.play.seats.Seat": "world.core.runtime.session_state.SessionState",
    "world.play.systems.FIGHTS": _of_each_system("fights"),
    "world.play.systems.FORMS": _of_each_system("form"),
    "world.play.systems.SYSTEMS": Made(lambda: today("world.core.rule_systems.installed")()),
    "world.play.systems.TOPICS": _of_each_system("reference.topics"),
    "world.play.sheets.check_free_to_act": _check_free_to_act,
    "world.play.takeout_records.Document": "world.core.exports.Document",
    "world.play.takeout_records.channel_lines": "world.social.export.channel_lines",
    "world.play.takeout_records.of_account": changed(
        "world.core.exports.of_account", itemgetter("account.json")
    ),
    "world.play.takeout_records.of_character": changed(
        "world.core.exports.of_character", itemgetter("character.json")
    ),
    "world.play.takeout_records.pages": "world.social.export.pages",
    "world.play.welcome.FIRST_POSE": "world.dreams.looking.FIRST_POSE",
    "world.play.welcome.FIRST_STEPS": Made(
        lambda: today("world.dreams.looking.first_steps")("Tavern")
    ),
    "world.records.models.people.CharacterRecord.missed_after": property(_missed_after),
    "world.rules.charter.RULES": {"none": "No rules", **_FIRST_RULES},
    "world.rules.charter.amend": _amend,
    "world.rules.charter.explain": _explain,
    "world.rules.fighting.Unknown": "world.rules.fighting.UnknownFighter",
    **_belongings_of("furre"),
    **_furre_lists(),
    "world.rules.furre.belongings.parcel_of": _furre_parcel_of,
    "world.rules.furre.sheet.require_theirs_finished": (
        "world.rules.capabilities.sheets.require_theirs_finished"
    ),
    **_furryfaires_tables(),
    **_belongings_of("furryfaire", "moved", "parcel_of", "purse"),
    "world.rules.furryfaire.sheet.require_finished": (
        "world.rules.capabilities.sheets.require_finished"
    ),
    "world.rules.furryfaire.sheet.require_theirs_finished": (
        "world.rules.capabilities.sheets.require_theirs_finished"
    ),
    "world.rules.furryfaire.system.COMMON": "world.rules.capabilities.languages.COMMON",
    "world.rules.rule_system.RuleSystem.__getattr__": _member_of_a_capability,
    **{
        f"world.rules.system.{name}": _flat_interface
        for name in [
            "RuleSystem",
            "Making",
            "Showing",
            "Things",
            "Checks",
            "Languages",
            "Health",
            "Growth",
        ]
    },
}

Finder(MODULES, NAMES).install()
