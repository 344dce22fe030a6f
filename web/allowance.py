"""Shares the game's time among visitors, so that one who hammers the site cannot slow play."""

from collections.abc import Callable
from ipaddress import ip_network

# In seconds of the game's processor time: what may be used at once, and how fast it comes back.
BURST = 5.0
SHARE = 0.05
LEAST_COST = 0.01


def neighbourhood(address: str) -> str:
    """One IPv6 subscriber has a whole /64."""
    return str(ip_network(f"{address}/64", strict=False)) if ":" in address else address


class Allowance:
    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._repaid_at: dict[str, float] = {}

    def wait_for(self, who: str) -> float:
        """How many seconds until they may ask again."""
        return max(0.0, self._repaid_at.get(who, 0.0) - BURST / SHARE - self._clock())

    def charge(self, who: str, seconds: float) -> None:
        now = self._clock()
        # Putting them last keeps the stalest first, where they are cheap to drop.
        self._repaid_at[who] = max(now, self._repaid_at.pop(who, now)) + seconds / SHARE
        while self._repaid_at[stalest := next(iter(self._repaid_at))] < now:
            del self._repaid_at[stalest]
