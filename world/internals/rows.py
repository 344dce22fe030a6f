"""Inserts, updates and deletes rows without the work that Django repeats for each one."""

from collections.abc import Sequence
from functools import cache
from typing import Any, cast

from django.db import DEFAULT_DB_ALIAS, connections, models
from django.db.models.base import ModelState
from django.db.models.signals import post_save, pre_save

# The drivers take the values of these as they are.
_PLAIN = (models.BooleanField, models.ForeignKey, models.TextField)


class _Insertion:
    def __init__(self, model: type[models.Model]) -> None:
        quote = connections[DEFAULT_DB_ALIAS].ops.quote_name
        fields = [field for field in model._meta.concrete_fields if not field.primary_key]
        self.defaults = {field.attname: field.get_default() for field in fields}
        self.to_adapt = [field for field in fields if not isinstance(field, _PLAIN)]
        columns = ", ".join(quote(str(field.column)) for field in fields)
        values = ", ".join(["%s"] * len(fields))
        table = quote(model._meta.db_table)
        self.sql = f"INSERT INTO {table} ({columns}) VALUES ({values}) RETURNING id"


_insertion = cache(_Insertion)


@cache
def _update(model: type[models.Model], names: tuple[str, ...]) -> tuple[str, list[Any]]:
    quote, meta = connections[DEFAULT_DB_ALIAS].ops.quote_name, model._meta
    fields: list[Any] = [*map(meta.get_field, names), meta.pk]
    *changed, key = (f"{quote(field.column)} = %s" for field in fields)
    return f"UPDATE {quote(meta.db_table)} SET {', '.join(changed)} WHERE {key}", fields


def insert[M: models.Model](model: type[M], values: dict[str, Any]) -> M:
    database, insertion = connections[DEFAULT_DB_ALIAS], _insertion(model)
    values = insertion.defaults | values
    stored = values.copy()
    for field in insertion.to_adapt:
        if (value := values[field.attname]) is not None:
            stored[field.attname] = field.get_db_prep_save(value, database)
    cursor = database.cursor()
    cursor.execute(insertion.sql, tuple(stored.values()))
    with database.wrap_database_errors:
        ((pk,),) = cursor.cursor.fetchall()
    record = model.__new__(model)
    vars(record).update(values, id=pk, _state=ModelState())
    record._state.adding, record._state.db = False, DEFAULT_DB_ALIAS
    return record


def update(record: models.Model, names: tuple[str, ...]) -> None:
    """As `save(update_fields=names)` does, but with its SQL built only once."""
    database, model = connections[DEFAULT_DB_ALIAS], type(record)
    sql, fields = _update(model, names)
    saving = {"instance": record, "raw": False, "update_fields": frozenset(names)}
    pre_save.send(model, **saving)
    stored = [each.get_db_prep_save(getattr(record, each.attname), database) for each in fields]
    with database.cursor() as cursor:
        cursor.execute(sql, stored)
        if not cursor.rowcount:
            raise cast(Any, model).NotUpdated(f"{model.__name__} {record.pk} has no row to change.")
    post_save.send(model, created=False, **saving)


def upsert(
    model: type[models.Model], keys: tuple[str, ...], name: str, rows: Sequence[Sequence[int | str]]
) -> None:
    """`bulk_create(update_conflicts=True)`, without objects. A row is its keys and one value."""
    database = connections[DEFAULT_DB_ALIAS]
    quote, meta = database.ops.quote_name, model._meta
    fields: list[Any] = [*map(meta.get_field, (*keys, name))]
    *unique, changed = columns = [quote(field.column) for field in fields]
    with database.cursor() as cursor:
        cursor.executemany(
            f"INSERT INTO {quote(meta.db_table)} ({', '.join(columns)}) "
            f"VALUES ({', '.join(['%s'] * len(columns))}) "
            f"ON CONFLICT ({', '.join(unique)}) DO UPDATE SET {changed} = excluded.{changed}",
            rows,
        )


def delete_unread(rows: models.QuerySet[Any]) -> None:
    """For rows that nothing refers to. `delete` would load each, since Evennia listens to all."""
    rows._raw_delete(rows.db)
