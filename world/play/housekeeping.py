"""What happens because time has passed. Deadlines are stored, so a restart loses none."""

from collections.abc import Callable, Iterable

from world.play import deleting, fighting, fights, lookup, presence, questions, scenes, timestops
from world.play.transaction import guarded


def _for_each[T](find: Callable[[], Iterable[T]], act: Callable[[T], None]) -> None:
    """Each in its own transaction, so that a fault in one does not hold up the rest."""
    due: list[T] = []
    with guarded():
        due = list(find())
    for item in due:
        with guarded():
            act(item)


def make_rounds() -> None:
    _for_each(questions.overdue, lambda asked: questions.settle(asked, questions.Answer.LAPSED))
    _for_each(presence.overstayed, lambda gone: presence.give_up_on(lookup.character(gone.pk)))
    _for_each(fighting.abandoned, lambda pk: fights.break_off(lookup.room(pk)))
    _for_each(deleting.past_restoring, lambda pk: deleting.clear_out(lookup.dream(pk)))
    _for_each(timestops.standing, lambda pk: timestops.review(lookup.room(pk)))
    _for_each(
        scenes.gone_quiet,
        lambda scene: scenes.end(lookup.room(scene.room_id), None, ", after a long silence"),
    )
