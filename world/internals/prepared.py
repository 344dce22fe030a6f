"""Builds a query's SQL once, because Django takes several times longer to build than to run it."""

from collections.abc import Callable
from copy import copy
from functools import cached_property
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model, QuerySet

# Stands in for the first id while the query is built. It fits any integer column.
_STAND_IN = 2_000_000_001


class Prepared[**Ids, M: Model, Row]:
    """Decorates a function that makes a query from ids or keys alone, always in the same way."""

    def __init__(self, build: Callable[Ids, QuerySet[M, Row]]) -> None:
        self._build: Any = build

    @cached_property
    def _compiled(self) -> tuple[Any, Any, str, tuple[Any, ...]]:
        stand_ins = range(_STAND_IN, _STAND_IN + self._build.__code__.co_argcount)
        queryset = self._build(*stand_ins)
        compiler = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        return queryset, compiler, *compiler.as_sql()

    def __call__(self, *ids: Ids.args, **named: Ids.kwargs) -> list[Row]:
        if named or len(ids) != self._build.__code__.co_argcount:
            raise TypeError(f"{self._build.__name__}() takes each of its ids, by position only.")
        queryset, built, sql, stand_ins = self._compiled
        given: dict[object, object] = dict(enumerate(ids, _STAND_IN))
        # A text column has made a string of its stand-in.
        given |= {str(stand_in): key for stand_in, key in given.items() if isinstance(key, str)}
        values = [given.get(value, value) for value in stand_ins]
        compiler = object.__new__(type(built))
        vars(compiler).update(
            vars(built), connection=connections[DEFAULT_DB_ALIAS], as_sql=lambda: (sql, values)
        )
        # Django's own reader of rows does the rest, with this in place of a new compiler.
        reader = object.__new__(type(queryset))
        vars(reader).update(vars(queryset), _query=copy(queryset.query))
        reader._query.get_compiler = lambda *_, **__: compiler
        return list(queryset._iterable_class(reader))

    def first(self, *ids: Ids.args, **named: Ids.kwargs) -> Row | None:
        return next(iter(self(*ids, **named)), None)
