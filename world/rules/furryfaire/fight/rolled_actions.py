"""Rolls the Actions that are not attacks: Techniques, escapes, treatment and plain attempts."""

from world.rules.dice import Dice
from world.rules.furryfaire import derived, healing
from world.rules.furryfaire.fight import stance
from world.rules.furryfaire.fight.arena import Arena
from world.rules.furryfaire.fight.state import Deed, Order, Technique
from world.rules.furryfaire.fight.validation import require_foe, require_present
from world.rules.furryfaire.parse_checks import pool_for, read_task
from world.rules.furryfaire.pool import Pool, Term, Throw, successes_text
from world.rules.furryfaire.tables import ATTRIBUTES, DICE_PER_ESSENCE, RESISTED_BY, Attribute
from world.rules.parsing import key_of
from world.text.message import Refusal
from world.text.wording import count

TECHNIQUES: dict[str, tuple[Attribute, str]] = {
    "ground": ("Physical", "acrobatics"),
    "study": ("Mental", "awareness"),
}
ENTANGLED = 2


def _pool(arena: Arena, deed: Deed, attribute: Attribute, skill: str) -> Pool:
    sheet = arena.sheets[deed.actor]
    pool = derived.pool(sheet, attribute, skill).plus(
        Term("Actions", deed.sacrificed), Term("Essence", DICE_PER_ESSENCE * deed.order.essence)
    )
    return stance.in_the_fray(arena, deed.actor, pool, derived.skill(sheet, skill))


def _roll(arena: Arena, deed: Deed, pool: Pool, dice: Dice) -> Throw:
    arena.set(deed.actor, aided_by=())
    return pool.roll(dice)


def countered(arena: Arena, actor: int, foe: int) -> Technique | None:
    """The strongest Technique that a foe has in use against this fighter."""
    theirs = arena[foe].techniques if foe in arena.standings else ()
    against = [one for one in theirs if one.foe == actor]
    return max(against, key=lambda one: one.successes, default=None)


def _technique_pool(arena: Arena, deed: Deed) -> Pool:
    foe = deed.order.targets[0]
    if deed.order.word != "counter":
        return _pool(arena, deed, *TECHNIQUES[deed.order.word])
    theirs = countered(arena, deed.actor, foe)
    if theirs is None:
        raise Refusal("{} has no Technique in use against you.", arena.name(foe))
    return _pool(arena, deed, *TECHNIQUES[theirs.kind]).against(
        Term("Growth", derived.growth(arena.sheets[foe])), Term("successes", theirs.successes)
    )


def vet_technique(arena: Arena, deed: Deed) -> None:
    require_foe(arena, deed.actor, deed.order.targets[0])
    stance.require_dice(arena, deed.actor, _technique_pool(arena, deed))


def technique(arena: Arena, deed: Deed, dice: Dice) -> None:
    actor, foe, kind = deed.actor, deed.order.targets[0], deed.order.word
    throw, name = _roll(arena, deed, _technique_pool(arena, deed), dice), arena.name(foe)
    if not throw.successes:
        sentence = f"fails at a Technique against {name}."
    elif kind == "counter":
        broken = countered(arena, actor, foe)
        arena.set(foe, techniques=tuple(one for one in arena[foe].techniques if one != broken))
        sentence = f"counters {name}'s Technique."
    else:
        others = (one for one in arena[actor].techniques if one.kind != kind)
        arena.set(actor, techniques=(*others, Technique(kind, foe, throw.successes)))
        sentence = (
            f"wins ground: +{throw.successes} Defence against {name}."
            if kind == "ground"
            else f"studies {name}: +{count(throw.successes, 'die', 'dice')} to attack them."
        )
    arena.tell(actor, sentence, technique=throw)


def _escape_pool(arena: Arena, deed: Deed) -> tuple[int, Pool]:
    sheet, holder = arena.sheets[deed.actor], stance.holder_of(arena, deed.actor)
    if holder is None or not (grip := arena[holder].grip):
        raise Refusal("Nobody is holding you. To leave the fight, `flee`.")
    skill = max(("unarmed", "athletics"), key=lambda key: derived.skill(sheet, key))
    # The Difficulty that the holder chose is already there, as it is in every Physical pool.
    return holder, _pool(arena, deed, "Physical", skill).plus(Term("Size", sheet.size)).against(
        Term("their Size", arena.sheets[holder].size),
        Term("successes", grip.successes),
        Term("entangled", ENTANGLED * grip.is_entangling),
    )


def vet_escape(arena: Arena, deed: Deed) -> None:
    stance.require_dice(arena, deed.actor, _escape_pool(arena, deed)[1])


def escape(arena: Arena, deed: Deed, dice: Dice) -> None:
    holder, pool = _escape_pool(arena, deed)
    throw = _roll(arena, deed, pool, dice)
    if throw.successes:
        arena.set(holder, grip=None)
    words = "breaks" if throw.successes else "fails to break"
    arena.tell(deed.actor, f"{words} free of {arena.name(holder)}.", escape=throw)


def vet_heal(arena: Arena, deed: Deed) -> None:
    patient = deed.order.targets[0]
    require_present(arena, patient)
    sheets = arena.sheets[deed.actor], arena.sheets[patient]
    healing.require_treatable(*sheets, deed.order.word, arena.table.today)
    stance.require_reach(arena, deed, arena[patient].position, 1, arena.name(patient))


def heal(arena: Arena, deed: Deed, dice: Dice) -> None:
    actor, patient, method = deed.actor, deed.order.targets[0], deed.order.word
    stance.close_in(arena, actor, arena[patient].position, 1)
    throw = _roll(arena, deed, _pool(arena, deed, "Mental", method), dice)
    arena.sheets[actor] = healing.supplied(arena.sheets[actor], method)
    after, sentence = healing.tended(arena.sheets[patient], throw.successes, arena.table.today)
    arena.sheets[patient] = after
    whom = f" on {arena.name(patient)}, who" if patient != actor else ", and"
    arena.tell(actor, f"tries {method.title()}{whom} {sentence}", treatment=throw)


def attempt_attribute(order: Order) -> Attribute:
    return next(name for name in ATTRIBUTES if order.word.startswith(name))


def attempt_pool(arena: Arena, deed: Deed) -> Pool:
    sheet = arena.sheets[deed.actor]
    task = read_task(deed.order.word, sheet)
    pool = pool_for(sheet, task).plus(Term("Essence", DICE_PER_ESSENCE * deed.order.essence))
    for rival in deed.order.targets:
        pool = pool.against(*stance.resistance(arena, rival, deed, RESISTED_BY[task.attribute]))
    return stance.in_the_fray(arena, deed.actor, pool, derived.skill(sheet, key_of(task.skill)))


def vet_attempt(arena: Arena, deed: Deed) -> None:
    for rival in deed.order.targets:
        require_present(arena, rival)
        if rival == deed.actor:
            raise Refusal("An opposed check needs someone else.")
    stance.require_dice(arena, deed.actor, attempt_pool(arena, deed))


def attempt(arena: Arena, deed: Deed, dice: Dice) -> None:
    throw = _roll(arena, deed, attempt_pool(arena, deed), dice)
    rival, what = next(iter(deed.order.targets), None), deed.order.word
    if rival is not None:
        stance.stop_relenting(arena, rival, deed.actor)
        what += f" against {arena.name(rival)}"
    sentence = f"tries {what}: {successes_text(throw.successes)}."
    arena.tell(deed.actor, sentence, defender=rival, roll=throw)
