"""Words a filter so that the database does not choose a slow way to meet it."""

from django.db.models import IntegerField, Q
from django.db.models.functions import Coalesce
from django.db.models.lookups import Exact

# In place of `deleted_at=None`, for the reason that `unset` gives.
NOT_DELETED = ~Q(deleted_at__isnull=False)


def unset(foreign_key: str) -> Exact:
    """For a key that is null in most rows, in place of `key=None`.

    SQLite takes any index to be selective, and by this one would read those rows of every Dream.
    """
    return Exact(Coalesce(foreign_key, 0, output_field=IntegerField()), 0)
