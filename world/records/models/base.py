from django.db import models


class Record(models.Model):
    class Meta:
        abstract = True

    def change(self, **values: object) -> None:
        """Set these fields and save them, leaving the rest of the row alone."""
        for name, value in values.items():
            setattr(self, name, value)
        self.save(update_fields=values)
