"""Defines the messages of GMCP's standard packages, as docs/players/clients.md describes them."""

from msgspec import Struct


class Credentials(Struct, frozen=True):
    """Both are empty if the client has none saved."""

    account: str = ""
    password: str = ""


class LoginResult(Struct, frozen=True):
    success: bool


class RoomInfo(Struct, frozen=True):
    num: int
    name: str
    area: str
    environment: str
    # The number of the room that each leads to.
    exits: dict[str, int]


class ChannelText(Struct, frozen=True):
    channel: str
    talker: str
    text: str
