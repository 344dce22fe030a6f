"""`twistd` for the stock game. With --no-delay first, it turns off Nagle's algorithm."""

import sys
from typing import Any

import twisted.plugins
from twisted.internet import tcp
from twisted.scripts.twistd import run


def _turn_off_nagle() -> None:
    connection: Any = tcp.Connection
    usual_init = connection.__init__

    def init(self: Any, *arguments: Any, **options: Any) -> None:
        usual_init(self, *arguments, **options)
        self.setTcpNoDelay(True)

    connection.__init__ = init


if __name__ == "__main__":
    # Evennia uses no twistd plugin, and listing them writes a cache into site-packages.
    twisted.plugins.__path__ = []
    if sys.argv[1] == "--no-delay":
        del sys.argv[1]
        _turn_off_nagle()
    run()
