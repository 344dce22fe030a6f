from functools import cache
from typing import Any, Self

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


class Record(models.Model):
    class Meta:
        abstract = True

    @classmethod
    def insert(cls, **values: Any) -> Self:
        """`objects.create`, which took half of a pose's time, for rows with constant defaults.

        It takes ids and not objects, and sends no signal.
        """
        database, insertion = connections[DEFAULT_DB_ALIAS], _insertion(cls)
        values = insertion.defaults | values
        stored = values.copy()
        for field in insertion.to_adapt:
            if (value := values[field.attname]) is not None:
                stored[field.attname] = field.get_db_prep_save(value, database)
        cursor = database.cursor()
        cursor.execute(insertion.sql, tuple(stored.values()))
        with database.wrap_database_errors:
            ((pk,),) = cursor.cursor.fetchall()
        record = cls.__new__(cls)
        vars(record).update(values, id=pk, _state=ModelState())
        record._state.adding, record._state.db = False, DEFAULT_DB_ALIAS
        return record

    def change(self, **values: object) -> None:
        """Set these fields and save them, leaving the rest of the row alone."""
        for name, value in values.items():
            setattr(self, name, value)
        if not values:
            return
        # As `save(update_fields=values)` does, but with its SQL built only once.
        database, model = connections[DEFAULT_DB_ALIAS], type(self)
        sql, fields = _update(model, tuple(values))
        saving = {"instance": self, "raw": False, "update_fields": frozenset(values)}
        pre_save.send(model, **saving)
        stored = [each.get_db_prep_save(getattr(self, each.attname), database) for each in fields]
        with database.cursor() as cursor:
            cursor.execute(sql, stored)
            if not cursor.rowcount:
                raise self.NotUpdated(f"{model.__name__} {self.pk} has no row to change.")
        post_save.send(model, created=False, **saving)
