"""Words a filter so that the database does not choose a slow way to meet it."""

from django.db.models import Exists, IntegerField, OuterRef, Q
from django.db.models.functions import Coalesce
from django.db.models.lookups import Exact

from world.records.models import Group

# In place of `deleted_at=None`, for the reason that `unset` gives.
NOT_DELETED = ~Q(deleted_at__isnull=False)
# For a row with a `group`. It looks at that one, where `group__in` would list them all.
IN_AN_ADULT_GROUP = Q(Exists(Group.objects.filter(pk=OuterRef("group"), charter__kind="adult")))


def unset(foreign_key: str) -> Exact:
    """For a key that is null in most rows, in place of `key=None`.

    SQLite takes any index to be selective, and by this one would read those rows of every Dream.
    """
    return Exact(Coalesce(foreign_key, 0, output_field=IntegerField()), 0)
