from functools import cache
from typing import Self

from django.db import DEFAULT_DB_ALIAS, connections, models
from django.db.models.base import ModelState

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


class Record(models.Model):
    class Meta:
        abstract = True

    @classmethod
    def insert(cls, **values: object) -> Self:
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
        self.save(update_fields=values)
