"""Stand-ins for Discord and a push service, and what they must have been sent."""

import re
from contextlib import ExitStack, suppress

from cryptography.exceptions import InvalidTag

from tests.crash import load
from tests.support.discord import MockDiscord
from tests.support.push_service import PushService


class _Patient:
    def handle_error(self, *details):
        """A kill cuts requests short."""


class _Discord(_Patient, MockDiscord): ...


class _PushService(_Patient, PushService): ...


class Outside(ExitStack):
    def __init__(self):
        super().__init__()
        self.discord = self.enter_context(_Discord())
        self._push = self.enter_context(_PushService())
        self.phone = self._push.subscribe()
        self.settings = f"""
[discord]
hosts = ["{self.discord.origin}"]
[notices]
gather_minutes = 0.02
push_minutes = 0.2
push_services = ["{self._push.origin}"]
"""

    def received(self):
        """The announcements that Discord has, and the most pages that the phone was told of."""
        counts = [0]
        for _, body in list(self.phone.requests):
            with suppress(InvalidTag, ValueError):
                counts += map(int, re.findall(rb"(\d+) unread", self.phone.decrypt(body)))
        return set(load.TOKEN.findall(" ".join(self.discord.posted))), max(counts)

    def problems(self, db, before):
        """A message may be repeated, but is never lost, and never tells of what is not stored.

        The game may be sending again by now, so `before` is what had come before `db` was opened.
        """
        texts = db.rows(
            "SELECT body, is_waiting FROM records_text t LEFT JOIN records_webhookpost "
            "ON subject = t.id WHERE kind = 'announcement' AND body LIKE 't%x'"
        )
        [(due_at, pages)] = db.rows(
            "SELECT due_at, (SELECT COUNT(*) FROM records_page WHERE recipient_id = character_id) "
            "FROM records_destination JOIN records_characterrecord USING (account_id)"
        )
        posted, told = self.received()
        for token in before[0] - {text.body for text in texts}:
            yield f"Discord was sent {token}, which is not stored."
        for text in texts:
            if not text.is_waiting and text.body not in posted:
                yield f"Discord was never sent {text.body}, and it is not waiting."
        if before[1] > pages or (due_at is None and told < pages):
            yield f"The phone was told of {told} pages, of {pages}, and is next due {due_at}."
