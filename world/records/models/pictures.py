"""Stores pictures. They are rows, so every backup and move between databases carries them."""

from django.db import models

from world.records.models.base import Record
from world.records.models.people import CharacterRecord


class _WithoutImages(models.Manager["Picture"]):
    def get_queryset(self) -> models.QuerySet["Picture"]:
        return super().get_queryset().defer("small", "full")


class Picture(Record):
    frame = models.TextField(help_text="The kind of thing that it shows: portrait, room...")
    subject = models.BigIntegerField(help_text="That thing's id.")
    token = models.TextField(unique=True, help_text="Random, and new with each image.")
    uploader = models.ForeignKey(CharacterRecord, models.CASCADE, related_name="+")
    at = models.DateTimeField()
    description = models.TextField(help_text="For those who cannot see it.")
    is_taken_down = models.BooleanField(default=False)
    # Its uploader is rid of it, but a report of it is open. It counts as taken down meanwhile.
    is_only_evidence = models.BooleanField(default=False)
    width = models.PositiveSmallIntegerField()
    height = models.PositiveSmallIntegerField()
    # Both are WebP. They come last, so that SQLite reads the rest without passing through them.
    small = models.BinaryField()
    full = models.BinaryField()

    objects = _WithoutImages()

    class Meta:
        # A subject has one picture, besides any that are taken down.
        indexes = [
            models.Index(fields=["frame", "subject"], name="pictures_of"),
            models.Index(fields=["id"], condition=models.Q(is_only_evidence=True), name="evidence"),
        ]

    @property
    def path(self) -> str:
        return f"/pictures/{self.token}.webp"

    @property
    def small_path(self) -> str:
        return f"/pictures/{self.token}-small.webp"
