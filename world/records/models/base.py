from functools import cache
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections, models


@cache
def _insertion(model: type[models.Model]) -> tuple[str, list[Any]]:
    quote = connections[DEFAULT_DB_ALIAS].ops.quote_name
    fields = [field for field in model._meta.concrete_fields if not field.primary_key]
    columns = ", ".join(quote(str(field.column)) for field in fields)
    values = ", ".join(["%s"] * len(fields))
    table = quote(model._meta.db_table)
    return f"INSERT INTO {table} ({columns}) VALUES ({values}) RETURNING id", fields


class Record(models.Model):
    class Meta:
        abstract = True

    def insert(self) -> None:
        """Save a new row without building its SQL anew, which was 40% of the cost of a pose."""
        database = connections[DEFAULT_DB_ALIAS]
        sql, fields = _insertion(type(self))
        values = [
            field.get_db_prep_save(getattr(self, field.attname), database) for field in fields
        ]
        with database.cursor() as cursor:
            cursor.execute(sql, values)
            (self.pk,) = cursor.fetchone()
        self._state.adding, self._state.db = False, DEFAULT_DB_ALIAS

    def change(self, **values: object) -> None:
        """Set these fields and save them, leaving the rest of the row alone."""
        for name, value in values.items():
            setattr(self, name, value)
        self.save(update_fields=values)
