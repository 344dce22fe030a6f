"""Groups with boards, and slow scenes, put into whichever Dreamhall game Django has open."""

import secrets
from base64 import urlsafe_b64encode

from benchmarks.worlds import building, history
from benchmarks.worlds.plan import ROOMS_A_GUILD, THREADS_A_GUILD, World, name, word
from world.boards import writing
from world.boards.kinds import THREAD
from world.core import clock, lookup
from world.core.actors import Actor
from world.core.protocols import Room
from world.groups import groups
from world.notices import push
from world.records.models import Destination, Scene
from world.rules.charter import Terms
from world.scenes import stays
from world.slow import cast, stages

_EARLIER_POSTS = 30


def add_guild(number: int) -> list[Room]:
    """A Group with a board, and the rooms of its Dream."""
    group = groups.establish(f"Guild {name(number)}", Terms())
    for thread in range(THREADS_A_GUILD):
        body = " ".join(word(thread + n) for n in range(60))
        writing.store(group, THREAD, f"Thread {thread}.", body, audience="members")
    return building.add_dream(f"Hall {name(number)}", ROOMS_A_GUILD, group=group)


def add_tales(world: World, hashed_password: str) -> None:
    """Each has a writer who stays away, and is told of new posts by push or by email."""
    for number, names in enumerate(world.tale_casts):
        away = name(world.players + number)
        building.add_players([away], lookup.foyer(), hashed_password)
        writers = [lookup.someone(one) for one in (*names, away)]
        scene = Scene(title=f"Tale {name(number)}", place="A slow scene", opened_at=clock.now())
        stage = stages.build(Actor(writers[0], lookup.foyer()), scene)
        history.add_poses(scene, [one.record for one in writers], _EARLIER_POSTS, clock.now())
        for one in writers:
            cast.add(one, stage, read_until=stays.latest_entry_id())
        Destination.objects.create(
            account_id=writers[-1].record.account_id,
            token=secrets.token_hex(20),
            added_at=clock.now(),
            is_confirmed=True,
            **(_mailbox(away) if number % 2 else _browser(away)),
        )


def _mailbox(owner: str) -> dict[str, object]:
    return {"kind": Destination.Kind.EMAIL, "address": f"{owner.lower()}@dreamhall.example"}


def _browser(owner: str) -> dict[str, object]:
    """Its address is only a path, until the stand-in has a port. Any key will do."""
    keys = {"p256dh": push.public_key(), "auth": urlsafe_b64encode(bytes(16)).decode()}
    return {"kind": Destination.Kind.PUSH, "address": f"/{owner}", "keys": keys}
