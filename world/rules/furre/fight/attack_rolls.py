"""Rolls one attack, and applies its damage and other effects."""

from dataclasses import dataclass

from msgspec.structs import replace

from world.rules.belongings import added, removed
from world.rules.dice import roll_2d10
from world.rules.furre import build, derived, health
from world.rules.furre.book import combat_tables as rules
from world.rules.furre.book.combat_tables import CRITICAL_FAILURES, CRITICAL_SUCCESSES, Effect
from world.rules.furre.book.gear import Shield
from world.rules.furre.book.tables import DamageKind, Row
from world.rules.furre.fight import criticals, dropped_items, to_hit, weaponry, wounds
from world.rules.furre.fight.bout import Bout
from world.rules.furre.fight.state import Assist, Deed, Stray
from world.rules.furre.fight.to_hit import Aim
from world.rules.furre.sheet import Item, Sheet
from world.rules.results import Details

_BEFORE_DAMAGE: tuple[Effect, ...] = ("armor", "half", "head")


@dataclass
class _Report:
    """The line for one attack, gathered as its dice fall."""

    aim: Aim
    lead: str
    working: list[str]
    details: Details
    is_critical: bool

    def tell(self, bout: Bout, words: str, brief: str = "") -> None:
        aim, working = self.aim, " ".join(self.working)
        sentence, short = self.lead + words, self.lead + brief if brief else None
        bout.tell(aim.attacker, sentence, working, self.details, aim.target, brief=short)


def prize_of(sheet: Sheet, deed: Deed) -> Item | None:
    """What a Disarm would knock away."""
    held = [*weaponry.weapons_held(sheet), *derived.held(sheet)]
    return next((item for item in held if deed.prize in ("", item.key)), None)


def strike(bout: Bout, aim: Aim, lead: str = "") -> None:
    weaponry.expend(bout, aim.attacker, aim.arm, aim.target)
    if aim.deed.verb == "attack":
        used = Assist(aim.attacker, aim.target)
        bout.change(assists=tuple(one for one in bout.fight.assists if one != used))
    if bout.is_rehearsal:
        bout.aims.append(aim)
        return
    roll = roll_2d10(bout.dice)
    is_hit = roll.total <= aim.number
    details: Details = {
        "attack": aim.arm.key,
        "modifiers": [[name, amount] for name, amount in aim.modifiers],
        "target": aim.number,
        "is_hit": is_hit,
    }
    working = [f"Needs {aim.number} or less ({aim.sums}): {roll.working}."]
    faces: list[int] = []
    if roll.is_double:
        faces, fallen = criticals.roll(bout, CRITICAL_SUCCESSES if is_hit else CRITICAL_FAILURES)
        working.append(fallen)
    report = _Report(aim, lead, working, details, roll.is_double)
    if is_hit:
        _hit(bout, report, faces)
        return
    _miss(bout, report, is_parried=roll.total <= aim.number + aim.parry)
    for face in faces:
        effect = criticals.effect_of(bout, CRITICAL_FAILURES, face, aim, aim.attacker)
        criticals.apply(bout, effect, aim, aim.attacker)


def _attempt(bout: Bout, aim: Aim) -> str:
    """What a blow that does no damage sets out to do."""
    deed, name = aim.deed, bout.name(aim.target)
    if deed.verb == "assist":
        return f"distract {name}"
    if deed.verb == "counter":
        return f"grapple {name} back"
    maneuvers = (rules.PIN, rules.GRAPPLE, rules.DISARM, rules.TRIP)
    return f"{next(one.key for one in maneuvers if deed.has(one))} {name}"


def _means(aim: Aim) -> str:
    shown = (rules.DEATH_BLOW, rules.AVOID_ARMOR, rules.DESPERATION)
    maneuvers = ", ".join(one.name for one in shown if aim.deed.has(one))
    return aim.arm.label + (f" ({maneuvers})" if maneuvers else "")


def _miss(bout: Bout, report: _Report, *, is_parried: bool) -> None:
    aim, name = report.aim, bout.name(report.aim.target)
    end = ": a critical failure!" if report.is_critical else "."
    if not aim.does_damage:
        report.tell(bout, f"fails to {_attempt(bout, aim)}{end}")
    elif not is_parried:
        report.tell(bout, f"misses {name} with {_means(aim)}{end}", f"misses {name}{end}")
    else:
        sheet = bout.sheets[aim.target]
        item = next(item for item in derived.held(sheet) if isinstance(item.gear, Shield))
        shield = item.gear
        assert isinstance(shield, Shield)
        damage, working = wounds.roll_on(bout, aim.damage)
        lost = min(shield.hits, item.damage + damage)
        is_broken = lost == shield.hits
        dented = replace(item, damage=lost, place="carried" if is_broken else item.place)
        bout.sheets[aim.target] = added(removed(sheet, item, 1), dented)
        report.working.append(f"Damage {working}; the shield has {shield.hits - lost} Hits left.")
        result = ", and breaks it" if is_broken else ""
        report.tell(bout, f"hits only {name}'s shield with {_means(aim)}{result}{end}")


def _hit(bout: Bout, report: _Report, faces: list[int]) -> None:
    aim, target = report.aim, report.aim.target
    early: list[Effect] = []
    later: list[int] = []
    dents: list[str] = []
    for face in faces:
        effect = criticals.effect_of(bout, CRITICAL_SUCCESSES, face, aim, target)
        if effect not in _BEFORE_DAMAGE:
            later.append(face)
        elif effect == "armor":
            dents.append(criticals.damage_armor(bout, target))
        else:
            early.append(effect)
    through = _wound(bout, report, early) if aim.does_damage else _maneuver(bout, report)
    for sentence in dents:
        bout.tell(target, sentence)
    wounds.slay_if_past_saving(bout, target)
    if through and aim.deed.has(rules.DEATH_BLOW) and bout.is_present(target):
        _death_blow(bout, target, through)
    if through and "head" in early and bout.is_awake(target):
        _head_shot(bout, target)
    for face in later:
        effect = criticals.effect_of(bout, CRITICAL_SUCCESSES, face, aim, target)
        criticals.apply(bout, effect, aim, target)


def armor_met(
    sheet: Sheet, deed: Deed, effects: list[Effect], kind: DamageKind = "physical"
) -> int:
    is_avoided = deed.has(rules.AVOID_ARMOR)
    if "head" in effects:
        helmets = (item for item, piece in derived.worn(sheet) if piece.category == "Helmets")
        armor = 0 if is_avoided else sum(derived.protection(item, kind) for item in helmets)
    else:
        armor = derived.natural_armor(sheet) + (0 if is_avoided else to_hit.worn_armor(sheet, kind))
    return armor >> effects.count("half")


def _damage_words(bout: Bout, target: int, before: Sheet, through: int) -> str:
    if not through:
        return ", but does no damage."
    change = wounds.change_in(before, bout.sheets[target])
    return f" for {through} damage." + (f" {bout.name(target)} is {change}." if change else "")


def _wound(bout: Bout, report: _Report, effects: list[Effect]) -> int:
    aim, before = report.aim, bout.sheets[report.aim.target]
    armor = armor_met(before, aim.deed, effects, aim.arm.kind)
    through, working = wounds.hurt(bout, aim.target, aim.damage, armor)
    report.working.append(working)
    report.details |= {"armor": armor, "through": through}
    where = " on the head" if "head" in effects else " in a weak spot" if effects else ""
    verb = "critically hits" if report.is_critical else "hits"
    result = _damage_words(bout, aim.target, before, through)
    report.tell(bout, f"{verb} {bout.name(aim.target)}{where} with {_means(aim)}{result}")
    return through


def _phys(bout: Bout, fighter: int) -> int:
    return build.attribute(bout.sheets[fighter], "PHYS")


def _death_blow(bout: Bout, target: int, through: int) -> None:
    lives, working = wounds.saves(bout, f"PHYS-{through}", _phys(bout, target) - through)
    if lives:
        bout.sheets[target] = health.with_body(
            bout.sheets[target], is_bleeding=True, is_gashed=True
        )
        bout.tell(target, "survives the Death Blow, but bleeds 1 hit point a Round.", working)
    else:
        bout.tell(target, "is struck down by the Death Blow.", working)
        wounds.slay(bout, target)


def _head_shot(bout: Bout, target: int) -> None:
    save = rules.HEAD_SHOT_SAVE
    stays_up, working = wounds.saves(bout, f"PHYS{save}", _phys(bout, target) + save)
    if not stays_up:
        wounds.knock_out(bout, target)
    result = "shakes off" if stays_up else "is knocked out by"
    bout.tell(target, f"{result} the blow to the head.", working)


def _maneuver(bout: Bout, report: _Report) -> int:
    """A hit that does no damage, and so lets nothing through."""
    aim, deed = report.aim, report.aim.deed
    target, name = aim.target, bout.name(aim.target)
    if deed.verb == "assist":
        assert deed.ally is not None
        bout.change(assists=(*bout.fight.assists, Assist(deed.ally, target)))
        words = f"distracts {name}, giving {bout.name(deed.ally)} +{rules.ASSIST_BONUS} to hit"
    elif deed.has(rules.DISARM):
        words = _disarm(bout, report)
    elif deed.has(rules.TRIP):
        stays_up, working = wounds.saves(bout, "DEFT", resistance(bout, aim) or 0)
        report.working.append(working)
        if not stays_up:
            wounds.fall(bout, target)
        words = f"trips {name}, who {'stays up' if stays_up else 'falls down'}"
    else:
        if deed.verb != "counter":
            wounds.let_go(bout, target)
        bout.change_stance(target, held_by=aim.attacker, is_pinned=deed.has(rules.PIN))
        words = f"pins {name}" if deed.has(rules.PIN) else f"gets {name} in a hold"
        words += " of their own" if deed.verb == "counter" else ""
    report.tell(bout, words + (": a critical success!" if report.is_critical else "."))
    return 0


def resistance(bout: Bout, aim: Aim) -> int | None:
    """What the target of a Disarm or a Trip must roll to come to no harm by it."""
    if aim.deed.has(rules.DISARM):
        return build.attribute(weaponry.at_strength(bout, aim.target), "PHYS") + rules.DISARM_SAVE
    return derived.usable_deft(bout.sheets[aim.target]) if aim.deed.has(rules.TRIP) else None


def chance_to_work(bout: Bout, aim: Aim) -> int:
    """In a hundred: that it hits and is not resisted. A critical's own effects are left out."""
    return (
        to_hit.chance(aim.number) * (100 - to_hit.chance(resistance(bout, aim) or 0)) + 50
    ) // 100


def _disarm(bout: Bout, report: _Report) -> str:
    target, name = report.aim.target, bout.name(report.aim.target)
    item = prize_of(bout.sheets[target], report.aim.deed)
    assert item
    grip = resistance(bout, report.aim) or 0
    keeps, working = wounds.saves(bout, f"PHYS{rules.DISARM_SAVE}", grip)
    report.working.append(working)
    if keeps:
        return f"strikes {name}'s {item.gear.name}, but {name} keeps hold of it"
    dropped_items.let_fall(bout, target, item)
    return f"knocks {name}'s {item.gear.name} to the ground"


def squeeze(bout: Bout, holder: int, victim: int) -> None:
    before = bout.sheets[victim]
    row = to_hit.with_fury(bout, holder, derived.phys_row(weaponry.at_strength(bout, holder)))
    through, working = wounds.hurt(bout, victim, row, derived.total_armor(before, "physical"))
    words = f"squeezes {bout.name(victim)}{_damage_words(bout, victim, before, through)}"
    bout.tell(holder, words, working, {"through": through}, victim)
    wounds.slay_if_past_saving(bout, victim)


def stray(bout: Bout, blow: Stray) -> None:
    victim = blow.bystanders[0]
    name, before = bout.name(victim), bout.sheets[victim]
    guard = to_hit.defense(bout, victim, is_missile=blow.is_missile).value
    title = f"{rules.STRAY_TARGET} less Defense {guard}"
    is_hit, working = wounds.saves(bout, title, rules.STRAY_TARGET - guard)
    if not is_hit:
        bout.tell(blow.other, f"nearly hits {name} by mistake.", working, defender=victim)
        return
    armor = derived.total_armor(before, blow.kind)
    through, damage = wounds.hurt(bout, victim, Row(*blow.damage), armor)
    words = f"hits {name} by mistake{_damage_words(bout, victim, before, through)}"
    bout.tell(blow.other, words, f"{working} {damage}", {"through": through}, victim)
    wounds.slay_if_past_saving(bout, victim)
