"""Exports an account's settings, and a character's profile and kept notices."""

from world.core.exports import ACCOUNT, CHARACTER, fields, names, rows
from world.core.features import Files
from world.records import models as records
from world.records.models import AccountRecord, CharacterRecord
from world.social import takedowns

SETTINGS = (
    "screen_reader", "colour", "colour_depth", "width", "encoding", "sees_emitters", "wants_nudges",
    "holds_channels", "shows_typing", "is_adult", "is_staff", "muted_until", "timezone",
    "sees_portraits", "sees_emphasis", "sees_ambient", "reads_fights_briefly",
)  # fmt: skip
PROFILE = (
    "name", "description", "about", "pronouns", "has_profile", "is_adult", "seeking", "away",
    "last_seen", "draft", "draft_command",
)  # fmt: skip


def account_files(account: AccountRecord) -> Files:
    document = {
        "created_at": account.account.date_joined,
        "settings": fields(account, SETTINGS),
        "addresses": rows(account.addresses.all(), "address", "last_used"),
    }
    yield ACCOUNT, document


def files(character: CharacterRecord) -> Files:
    kept = records.KeptNotice.objects.filter(character=character).order_by("pk")
    notices = [{"at": one.at, "text": "".join(words for words, *_ in one.spans)} for one in kept]
    by_staff = {
        "former_names": names(character.former_names.all()),
        "staff_acts": rows(character.acts.filter(group=None), "actor__name", "at", "text"),
        "taken_down": takedowns.exported(character),
    }
    yield CHARACTER, {**fields(character, PROFILE), "notices": notices, **by_staff}
