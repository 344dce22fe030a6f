"""Stores a Dream's variables, and each visitor's own."""

from __future__ import annotations

from typing import TYPE_CHECKING

from django.db.models import QuerySet, TextField
from django.db.models import Value as Constant
from django.db.models.functions import Cast

from world.core.exports import CHARACTER
from world.cue_language.tree import Value, Variable
from world.dreams import play_state
from world.internals.prepared import Prepared
from world.records.models import CharacterRecord, PlayState
from world.text.message import Refusal

if TYPE_CHECKING:
    from world.core.features import Files
    from world.core.protocols import Dream

MOST_FOR_A_DREAM = 200
MOST_FOR_A_VISITOR = 50
_KIND = "variables"


@Prepared
def _row(dream_id: int, owner_id: int) -> QuerySet[PlayState, dict[str, Value]]:
    """One holds all of a visitor's, and the one whose key is 0 all of the Dream's."""
    rows = PlayState.objects.filter(dream_id=dream_id, kind=_KIND)
    return rows.filter(key=Cast(Constant(owner_id), TextField())).values_list("value", flat=True)


def stored(dream: Dream, owner_id: int | None = None) -> dict[str, Value]:
    return _row.first(dream.id, owner_id or 0) or {}


class Variables:
    """For one run, which reads them at most once and writes them at its end."""

    def __init__(self, dream: Dream, visitor_id: int | None) -> None:
        self._dream, self._visitor_id = dream, visitor_id
        self._read: dict[bool, dict[str, Value]] = {}
        self._changed: set[bool] = set()

    def _among(self, theirs: bool) -> dict[str, Value]:
        if theirs not in self._read:
            is_nobodys = theirs and not self._visitor_id
            self._read[theirs] = {} if is_nobodys else stored(self._dream, self._owner(theirs))
        return self._read[theirs]

    def _owner(self, theirs: bool) -> int | None:
        return self._visitor_id if theirs else None

    def get(self, variable: Variable) -> Value | None:
        return self._among(variable.theirs).get(variable.name)

    def put(self, variable: Variable, value: Value) -> None:
        values = self._among(variable.theirs)
        if values.get(variable.name) != value:
            values[variable.name] = value
            self._changed.add(variable.theirs)
        if len(values) > (MOST_FOR_A_VISITOR if variable.theirs else MOST_FOR_A_DREAM):
            raise Refusal(
                "A Dream keeps {} variables, and {} for each visitor. `cue reset` clears them.",
                MOST_FOR_A_DREAM,
                MOST_FOR_A_VISITOR,
            )

    def save(self) -> None:
        for theirs in self._changed:
            if (owner := self._owner(theirs)) or not theirs:
                play_state.put(self._dream, _KIND, str(owner or 0), self._read[theirs], owner)


def files(character: CharacterRecord) -> Files:
    theirs = PlayState.objects.filter(character=character, kind=_KIND).order_by("pk")
    rows = theirs.values_list("dream__name", "value")
    yield CHARACTER, {"cue_variables": [{"dream": name, "variables": own} for name, own in rows]}
