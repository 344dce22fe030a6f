"""A world to be made, and the names in it."""

from itertools import batched, product

from msgspec import Struct

PASSWORD = "plum-lantern-river"
PARTNER = "Dummy"
MAPPED_DREAM = "Warren"
BOARD_GROUP = "Millers"
# Found in one stored pose in twenty, and in five of the first player's, however many there are.
COMMON_WORD, RARE_WORD = "lantern", "cormorant"
RARE_POSES = 5
ROOMS_A_GUILD, THREADS_A_GUILD = 10, 20
_TALE_WRITERS = 3

_SYLLABLES = ["".join(pair) for pair in product("bdfgkpstvz", "aeou")]


def word(number: int) -> str:
    """Made up, and of one length, so that none looks like another or begins it."""
    base = len(_SYLLABLES)
    return "".join(_SYLLABLES[number // base**place % base] for place in (2, 1, 0))


def name(number: int) -> str:
    return word(number).title()


def neighbour(number: int) -> str:
    """Past the players' names. Their Dream is this and "Mill", and their Group this and "Guild"."""
    return name(30_000 + number)


class World(Struct, frozen=True, repr_omit_defaults=True):
    """A kept world is found by its repr, which a new field must not change."""

    players: int
    room_size: int
    has_real_hashes: bool = False
    # The rest is Dreamhall's alone. The first rooms allow fights, under these rule systems.
    arenas: tuple[str, ...] = ()
    # In the catalog of each arena's Group.
    house_entries: int = 0
    entries: int = 0
    pictures: int = 0
    # How many poses each has. They are the second room's, and are numbered from 1.
    long_scenes: tuple[int, ...] = ()
    # Empty ones are added until there are this many.
    dreams: int = 0
    mapped_rooms: int = 0
    # How many posts each has. They are numbered from 1, and their cast follows the first room's.
    slow_scenes: tuple[int, ...] = ()
    slow_cast: int = 0
    # These follow the cast, and read along in the first slow scene.
    watchers: int = 0
    # In a scene that is still open, in the last room.
    live_poses: int = 0
    # On the board of a Group that the first room's players are in.
    threads: int = 0
    # The first rooms are each a Dream of their own, with these cues.
    cues: tuple[tuple[str, ...], ...] = ()
    # Each of the Dreams that `dreams` adds has these.
    hut_cues: tuple[str, ...] = ()
    # Players who are away, each with a Group, Dreams, a thread and scenes of their own.
    neighbours: int = 0
    # The share of each limit to which the third player's Group is filled. The neighbours are in it.
    fullness: float = 0
    # Slow scenes, numbered from 1. With these, the other rooms are in Groups that have boards.
    tales: int = 0

    @property
    def tale_casts(self) -> list[list[str]]:
        """Each has its players from different rooms, none of them an arena."""
        names = [one for room in self.seating[len(self.arenas) :] for one in room]
        return [names[number :: self.tales][:_TALE_WRITERS] for number in range(self.tales)]

    @property
    def seating(self) -> list[tuple[str, ...]]:
        """Who is in each room."""
        return list(batched(map(name, range(self.players)), self.room_size))
