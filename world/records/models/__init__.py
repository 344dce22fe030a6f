"""Gathers the models. A record that belongs to a typeclass object shares its id.

Change such a record only through its object (`character.record`), which keeps the one live copy.
"""

from world.records.models.asking import Motion, Question
from world.records.models.boards import Mailing, Reply, Revision, Text, TextMark
from world.records.models.catalog import HouseEntry
from world.records.models.channels import Channel, ChannelLine
from world.records.models.cues import CueRecord, PausedCue
from world.records.models.discord import Webhook, WebhookPost
from world.records.models.fights import Combatant, Fight, Npc
from world.records.models.groups import (
    Act,
    Consent,
    FormerGroupName,
    Group,
    Membership,
    Rank,
    Request,
)
from world.records.models.notices import ConfirmationRequest, Destination, NoticeChoices
from world.records.models.order import FormerName, SignUps, StaffNote, Takedown
from world.records.models.people import (
    AccountRecord,
    Address,
    Ban,
    CharacterRecord,
    KeptNotice,
    Page,
    ReadMark,
    Receipt,
    ReplacedText,
)
from world.records.models.pictures import Picture
from world.records.models.places import (
    BuildStep,
    DreamRecord,
    Exit,
    Fitting,
    PlayState,
    RoomRecord,
    Standing,
    Thing,
)
from world.records.models.profiles import Outfit, ProfileText, Relationship
from world.records.models.progress import Progress
from world.records.models.scenes import (
    Entry,
    Erasure,
    LogChange,
    Scene,
    Stay,
    Timestop,
    TimestopMember,
    Witness,
)
from world.records.models.sheets import Commendation, Dropped, Experience, Introduction, SheetRecord
from world.records.models.slow import CastMember, SlowScene
from world.records.models.stories import Chapter, Story
from world.records.models.wanted import Call

__all__ = [
    "AccountRecord",
    "Act",
    "Address",
    "Ban",
    "BuildStep",
    "Call",
    "CastMember",
    "Channel",
    "ChannelLine",
    "Chapter",
    "CharacterRecord",
    "Combatant",
    "Commendation",
    "ConfirmationRequest",
    "Consent",
    "CueRecord",
    "Destination",
    "DreamRecord",
    "Dropped",
    "Entry",
    "Erasure",
    "Exit",
    "Experience",
    "Fight",
    "Fitting",
    "FormerGroupName",
    "FormerName",
    "Group",
    "HouseEntry",
    "Introduction",
    "KeptNotice",
    "LogChange",
    "Mailing",
    "Membership",
    "Motion",
    "NoticeChoices",
    "Npc",
    "Outfit",
    "Page",
    "PausedCue",
    "Picture",
    "PlayState",
    "ProfileText",
    "Progress",
    "Question",
    "Rank",
    "ReadMark",
    "Receipt",
    "Relationship",
    "ReplacedText",
    "Reply",
    "Request",
    "Revision",
    "RoomRecord",
    "Scene",
    "SheetRecord",
    "SignUps",
    "SlowScene",
    "StaffNote",
    "Standing",
    "Stay",
    "Story",
    "Takedown",
    "Text",
    "TextMark",
    "Thing",
    "Timestop",
    "TimestopMember",
    "Webhook",
    "WebhookPost",
    "Witness",
]
