"""The Portal's end of the link to the game."""

import evennia
import msgspec

from server import wire
from server.link import Link


class GameLink(Link):
    role, peer_role = "portal", "game"
    decoder = msgspec.msgpack.Decoder(list[wire.ToPortal])

    def opened(self) -> None:
        evennia.PORTAL_SESSION_HANDLER.game_came(self)

    def closed(self) -> None:
        evennia.PORTAL_SESSION_HANDLER.game_went(self)

    def received(self, message: wire.ToPortal) -> None:
        evennia.PORTAL_SESSION_HANDLER.take(message)
