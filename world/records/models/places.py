"""Stores Dreams and what is built in them."""

from django.db import models

from world.records.models.base import Record
from world.records.models.people import CharacterRecord

# The `starter` of the foyer that a new game has.
FOYER = "foyer"


class DreamRecord(Record):
    dream = models.OneToOneField("objects.ObjectDB", models.CASCADE, primary_key=True)
    name = models.TextField()
    key = models.TextField(db_index=True)
    summary = models.TextField(default="")
    # The first world and the foyer have no owner: staff look after them.
    owner = models.ForeignKey(CharacterRecord, models.PROTECT, null=True, related_name="dreams")
    starter = models.TextField(null=True, unique=True, help_text="The file it was laid down from.")
    entry = models.ForeignKey("RoomRecord", models.PROTECT, null=True, related_name="+")
    is_open = models.BooleanField(default=False)
    allows_emits = models.BooleanField(default=True)
    allows_copies = models.BooleanField(default=False)
    timezone = models.TextField(default="UTC", help_text="An IANA name, for its cues' clock.")
    clock_speed = models.PositiveSmallIntegerField(default=1, help_text="Its hours to one of ours.")
    group = models.ForeignKey("Group", models.PROTECT, null=True, related_name="dreams")
    is_taken_down = models.BooleanField(default=False)
    deleted_at = models.DateTimeField(null=True, db_index=True)
    is_stage = models.BooleanField(
        default=False, help_text="It holds only a slow scene's room. Nobody owns it or can find it."
    )
    is_foyer = models.BooleanField(
        default=False,
        db_index=True,
        help_text="Chosen by staff. Until one is, the first world's foyer serves.",
    )
    is_retired = models.BooleanField(
        default=False, help_text="Put away by staff. Nobody can find or enter it, and it is kept."
    )

    class Meta:
        indexes = [models.Index(fields=["is_open", "key"], name="open_dreams")]

    @classmethod
    def foyers(cls) -> models.QuerySet["DreamRecord"]:
        """The first is the one in use."""
        candidates = cls.objects.filter(models.Q(is_foyer__in=[True]) | models.Q(starter=FOYER))
        return candidates.order_by("-is_foyer")


class Standing(Record):
    """What a Dream's owner has said about someone."""

    class Role(models.TextChoices):
        GUEST = "guest"
        SHARER = "sharer"
        BANNED = "banned"

    dream = models.ForeignKey(DreamRecord, models.CASCADE, related_name="standings")
    character = models.ForeignKey(CharacterRecord, models.CASCADE, related_name="standings")
    role = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["dream", "character"], name="one_standing")]


class BuildStep(Record):
    """What `dream undo` needs: the rooms that one step changed, as they were before it."""

    dream = models.ForeignKey(DreamRecord, models.CASCADE, related_name="steps")
    label = models.TextField()
    entry = models.TextField()
    rooms = models.JSONField(help_text="Each room's plan by its key; null if the step made it.")


class RoomRecord(Record):
    room = models.OneToOneField("objects.ObjectDB", models.CASCADE, primary_key=True)
    dream = models.ForeignKey(DreamRecord, models.PROTECT, related_name="rooms")
    key = models.TextField()
    name = models.TextField()
    description = models.TextField(default="")
    is_ic = models.BooleanField(default=True)
    # The row stays, for the logs of what was played there.
    is_removed = models.BooleanField(default=False)
    size = models.IntegerField(null=True, help_text="In a Dream file. Empty until measured.")
    shop = models.JSONField(default=list, help_text="The names of its own wares, if it has any.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["dream", "key"], name="one_room_key")]


class _ToStandingRooms(models.Manager["Exit"]):
    def get_queryset(self) -> models.QuerySet["Exit"]:
        return super().get_queryset().filter(destination__is_removed=False)


class Exit(Record):
    """One that leads to a removed room stays, unseen, so that removing a room writes one room."""

    room = models.ForeignKey(RoomRecord, models.CASCADE, related_name="exits")
    destination = models.ForeignKey(RoomRecord, models.CASCADE, related_name="entrances")
    # An exit to another Dream leads to wherever its entry then is. Its `destination` is its own
    # room, so a walk over a Dream's exits never leaves that Dream.
    to_dream = models.ForeignKey(DreamRecord, models.PROTECT, null=True, related_name="gateways")
    name = models.TextField()
    aliases = models.JSONField(default=list)
    is_hidden = models.BooleanField(default=False)
    # Names, as a Dream file has them, and not ids.
    only = models.JSONField(default=list)
    only_group = models.TextField(default="")
    description = models.TextField(default="")
    leave = models.TextField(default="")
    arrive = models.TextField(default="")
    tell = models.TextField(default="")
    door = models.TextField(default="", help_text="How it was built, and not how it stands now.")
    key = models.TextField(default="")

    # Not stored: "open", "closed", "locked" or nothing, as `world.dreams.ways` finds it in play.
    state = ""

    objects = _ToStandingRooms()
    with_dead_ends = models.Manager["Exit"]()

    class Meta:
        ordering = ["id"]

    @property
    def names(self) -> list[str]:
        return [self.name, *self.aliases]

    @property
    def is_locked(self) -> bool:
        return bool(self.only or self.only_group)


class Thing(Record):
    """A prop, which `look` lists, or a detail, which must be looked for."""

    room = models.ForeignKey(RoomRecord, models.CASCADE, related_name="things")
    name = models.TextField()
    description = models.TextField(default="")
    is_prop = models.BooleanField()
    # A prop found by Serendipity lasts as long as its scene.
    scene = models.ForeignKey("Scene", models.CASCADE, null=True, related_name="props")

    class Meta:
        ordering = ["id"]


class Fitting(Record):
    """Something built in a room that play may move or set off. Each building step makes it anew."""

    class Kind(models.TextChoices):
        ITEM = "item"
        NPC = "npc"
        VARIANT = "variant"
        CUE = "cue"

    dream = models.ForeignKey(DreamRecord, models.CASCADE, related_name="fittings", db_index=False)
    room = models.ForeignKey(RoomRecord, models.CASCADE, related_name="fittings")
    kind = models.TextField()
    name = models.TextField()
    key = models.TextField(help_text="The `name_key` of its name.")
    text = models.TextField(default="", help_text="A description, or a cue's script.")
    # These two are an NPC's.
    is_hidden = models.BooleanField(default=False)
    sheet = models.TextField(default="")

    class Meta:
        ordering = ["id"]
        indexes = [models.Index(fields=["dream", "kind", "key"], name="fitting_by_name")]


class PlayState(Record):
    """One thing that play has changed in a Dream. Undo and export leave it out."""

    dream = models.ForeignKey(DreamRecord, models.CASCADE, related_name="play", db_index=False)
    kind = models.TextField()
    key = models.TextField()
    # Whose it is, as with a carried item or a visitor's own variable. It is erased with them.
    character = models.ForeignKey(CharacterRecord, models.CASCADE, null=True, related_name="+")
    value = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["dream", "kind", "key"], name="one_state")]
