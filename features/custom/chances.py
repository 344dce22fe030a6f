"""Counts the ways in which dice can give each result, and says beforehand what that will cost."""

from collections import Counter
from collections.abc import Iterable, Mapping
from math import comb

from world.rules.dice import Term

# About a twentieth of a second.
MOST_STEPS = 100_000


def score(face: int, hit: int | None) -> int:
    """With `hit`, a die is worth one success if it shows that or more."""
    return face if hit is None else int(face >= hit)


def _scores(term: Term, hit: int | None) -> list[int]:
    """Of each face, from the lowest."""
    faces = range(-1, 2) if term.is_fudge else range(1, term.sides + 1)
    return [term.sign * score(face, hit) for face in faces]


def _drops_any(term: Term) -> bool:
    return 0 < term.selected < term.count


def ways(terms: Iterable[Term], hit: int | None) -> Counter[int]:
    totals = Counter({0: 1})
    for term in terms:
        scores = _scores(term, hit)
        if _drops_any(term):
            totals = _added(totals, _keeping(term, scores))
        else:
            die = Counter(scores)
            for _ in range(term.count):
                totals = _added(totals, die)
    return totals


def _added(first: Mapping[int, int], second: Mapping[int, int]) -> Counter[int]:
    totals: Counter[int] = Counter()
    for one, ways_to_one in first.items():
        for other, ways_to_other in second.items():
            totals[one + other] += ways_to_one * ways_to_other
    return totals


def _keeping(term: Term, scores: list[int]) -> Counter[int]:
    """Goes from the best face to the worst, choosing how many dice show each."""
    totals: Counter[int] = Counter()
    # By how many dice are kept so far, and their sum.
    partial = Counter({(0, 0): 1})
    for place, worth in enumerate(scores[::-1] if term.select == "kh" else scores):
        worse_faces = len(scores) - place - 1
        before, partial = partial, Counter()
        for (kept, total), so_far in before.items():
            free, wanted = term.count - kept, term.selected - kept
            for showing in range(free + 1):
                number = so_far * comb(free, showing)
                if showing < wanted:
                    partial[kept + showing, total + showing * worth] += number
                else:
                    totals[total + wanted * worth] += number * worse_faces ** (free - showing)
    return totals


def steps(terms: Iterable[Term], hit: int | None) -> int:
    """No fewer than the turns of the innermost loops of `ways`."""
    taken, width = 0, 1
    for term in terms:
        spread = term.sides - 1 if hit is None else 1
        if _drops_any(term):
            states = sum(kept * spread + 1 for kept in range(term.selected))
            taken += term.sides * states * (term.count + 1) + width * (term.selected * spread + 1)
            width += term.selected * spread
        else:
            taken += (spread + 1) * (term.count * width + spread * comb(term.count, 2))
            width += term.count * spread
    return taken
