"""Defines the structured events behind a client's panels. Each is sent under its class's name.

docs/developers/events.md describes them. A `command` is always a line that a player could type, and
a time is in milliseconds since 1970.
"""

from typing import Any, Literal

from msgspec import Struct

from world.text.message import Block, Conversation, Post

Status = Literal["here", "idle", "afk", "link lost", "offline"]
# The id that a client may give to a line.
LINE_ID = r"\A[!-~]{8,64}\Z"
# Which way an exit leads, as far as its names say.
Course = Literal["compass", "up", "down", "other"]
PartKind = Literal["room", "exit", "prop", "detail", "item", "npc", "variant", "cue"]
MoveGroup = Literal["attack", "maneuver", "move", "other", "answer", "leave"]


class Action(Struct, frozen=True):
    label: str
    command: str


class Gauge(Struct, frozen=True):
    label: str
    now: int
    most: int


class Me(Struct, frozen=True):
    name: str
    pronouns: str
    shows_typing: bool
    screen_reader: bool
    # An editor or a prompt is taking the typed lines as they are.
    is_capturing: bool
    sees_portraits: bool = True
    sees_emphasis: bool = True


class Commands(Struct, frozen=True):
    names: tuple[str, ...]
    # Those of them that may be sent with several lines.
    multiline: tuple[str, ...]


class Channels(Struct, frozen=True):
    channels: tuple[Conversation, ...]


class Person(Struct, frozen=True):
    name: str
    status: Status
    is_you: bool


class Exit(Struct, frozen=True):
    name: str
    command: str
    is_hidden: bool
    is_locked: bool
    # "open", "closed", "locked", or nothing.
    door: str = ""
    actions: tuple[Action, ...] = ()


class Item(Struct, frozen=True):
    name: str
    is_carried: bool
    actions: tuple[Action, ...]


class Scene(Struct, frozen=True):
    id: int
    title: str


class Timestop(Struct, frozen=True):
    state: Literal["none", "running", "ended"]
    # When a running one runs out (never, in a fight), or an ended one is lifted.
    until: int | None
    actions: tuple[Action, ...]


class Room(Struct, frozen=True):
    name: str
    dream: str
    is_ic: bool
    description: str
    exits: tuple[Exit, ...]
    people: tuple[Person, ...]
    # How many more are here, whom the viewer ignores.
    ignored: int
    npcs: tuple[str, ...]
    props: tuple[str, ...]
    scene: Scene | None
    # None in an OOC room.
    timestop: Timestop | None
    # Those that lie here, and then those that the viewer carries.
    items: tuple[Item, ...] = ()


class Splice(Struct, frozen=True):
    """In the list that is this field, `add` takes the place of `drop` items, from the one `at`."""

    field: str
    at: int
    drop: int
    add: tuple[Any, ...]


class Changed(Struct, frozen=True):
    panel: str
    splices: tuple[Splice, ...]


class Order(Struct, frozen=True):
    """It is the pose of whoever is first in `yet_to_pose`."""

    yet_to_pose: tuple[str, ...] = ()
    posed: tuple[str, ...] = ()


class Typing(Struct, frozen=True):
    names: tuple[str, ...] = ()


class MapRoom(Struct, frozen=True):
    """East and south count upward, from 0."""

    name: str
    x: int
    y: int
    # What takes the viewer there, if it is next door.
    command: str


class MapLink(Struct, frozen=True):
    """One exit, between two indexes into the map's rooms."""

    source: int
    target: int
    name: str
    is_hidden: bool
    is_locked: bool
    course: Course = "other"


class Site(Struct, frozen=True):
    """A Dream that the viewer may build in. `step` changes with each step and each undo."""

    dream: int
    step: str
    # What `dream undo` would take back, if anything.
    undo: str


class Map(Struct, frozen=True):
    dream: str
    here: int
    rooms: tuple[MapRoom, ...]
    links: tuple[MapLink, ...]
    site: Site | None = None


class Section(Struct, frozen=True):
    title: str
    blocks: tuple[Block, ...]


class Sheet(Struct, frozen=True):
    state: Literal["no rules", "none", "draft", "submitted", "finished"] = "no rules"
    rules: str = ""
    condition: str = ""
    gauges: tuple[Gauge, ...] = ()
    sections: tuple[Section, ...] = ()
    actions: tuple[Action, ...] = ()
    # The path of the site's sheet builder, while there is a sheet to make.
    builder: str = ""
    # Whether it is finished, under rules that have fights.
    can_fight: bool = False


class Fighter(Struct, frozen=True):
    name: str
    side: int
    # Squares east and south; or, on a line, yards and 0.
    x: int
    y: int
    condition: str
    notes: tuple[str, ...]
    # Only the figures that this viewer may know.
    gauges: tuple[Gauge, ...]
    is_you: bool
    is_down: bool
    is_awaited: bool


class Lying(Struct, frozen=True):
    name: str
    x: int
    y: int


class Beat(Struct, frozen=True):
    """A Turn or a Phase still to come in this Round, and who acts in it."""

    label: str
    names: tuple[str, ...]


class Move(Struct, frozen=True):
    """Something legal to do now. An attack has a `chance`, from 0 to 1, and `odds` in words."""

    label: str
    command: str
    group: MoveGroup
    chance: float | None = None
    odds: str = ""


class Fight(Struct, frozen=True):
    is_on: bool = False
    title: str = ""
    layout: Literal["grid", "line"] = "grid"
    fighters: tuple[Fighter, ...] = ()
    ground: tuple[Lying, ...] = ()
    timeline: tuple[Beat, ...] = ()
    is_your_move: bool = False
    actions: tuple[Move, ...] = ()
    # The NPC whose move a GM is to make, and for whom the actions are.
    acting_for: str = ""
    # Those who are awaited owe a pose, and not an order.
    awaits_poses: bool = False


class Seat(Struct, frozen=True):
    """A player's character or an NPC, as a GM sees it."""

    name: str
    condition: str
    notes: tuple[str, ...]
    gauges: tuple[Gauge, ...]
    actions: tuple[Action, ...] = ()


class Deed(Struct, frozen=True):
    """In its command, NAMES stands for those chosen, with commas between."""

    label: str
    command: str
    whom: Literal["nobody", "anyone", "players", "one", "one npc"]
    # The GM has yet to type the end of it.
    needs_words: bool = True


class GmScreen(Struct, frozen=True):
    is_on: bool = False
    party: tuple[Seat, ...] = ()
    # How many more players are here than it lists.
    unlisted: int = 0
    npcs: tuple[Seat, ...] = ()
    deeds: tuple[Deed, ...] = ()


class Question(Struct, frozen=True):
    id: str
    text: str
    yes: str
    no: str
    lapses_at: int
    # The number of the slow scene that it belongs to.
    scene: int | None = None
    # A command that shows what a yes would agree to.
    preview: str = ""


class Questions(Struct, frozen=True):
    questions: tuple[Question, ...]


class InboxItem(Struct, frozen=True):
    kind: str
    key: str
    title: str
    unread: int
    is_your_turn: bool
    command: str
    at: int | None


class Inbox(Struct, frozen=True):
    items: tuple[InboxItem, ...]


class SlowScene(Struct, frozen=True):
    number: int
    title: str
    state: Literal["open", "shelved", "ended"]
    is_watching: bool
    unread: int
    is_your_turn: bool
    # When it was last posted to.
    at: int


class Scenes(Struct, frozen=True):
    scenes: tuple[SlowScene, ...]


class ViewedScene(Struct, frozen=True):
    number: int
    group: str
    host: str
    is_in_charge: bool
    is_open: bool
    pace: str
    turn_lapses_at: int | None
    watchers: tuple[str, ...]


class Viewing(Struct, frozen=True):
    # The slow scene that the other panels are about, if they are about one.
    scene: ViewedScene | None
    # The number of the one on whose stage the character stands.
    stage: int | None


class OpenScene(Struct, frozen=True):
    number: int
    title: str
    group: str
    host: str
    pace: str


class OpenScenes(Struct, frozen=True):
    scenes: tuple[OpenScene, ...]


class ScenePosts(Struct, frozen=True):
    scene: int
    # The place that was asked for, if one was.
    after: str
    posts: tuple[Post, ...]
    # The id of the first of them that counts as unread.
    first_unread: str
    has_earlier: bool
    has_later: bool


class Struck(Struct, frozen=True):
    ids: tuple[str, ...]


class Mended(Struct, frozen=True):
    post: Post


class Backlog(Struct, frozen=True):
    posts: tuple[Post, ...]
    struck: tuple[str, ...]


class Read(Struct, frozen=True):
    # None for the story.
    conversation: Conversation | None
    id: str
    at: int


class Behind(Struct, frozen=True):
    pass


class Earlier(Struct, frozen=True):
    place: str
    posts: tuple[Post, ...]
    has_more: bool


class Sent(Struct, frozen=True):
    ids: tuple[str, ...]
    unknown: tuple[str, ...]


class OutlineRoom(Struct, frozen=True):
    key: str
    name: str
    x: int
    y: int


class Outline(Struct, frozen=True):
    dream: int
    entry: str
    rooms: tuple[OutlineRoom, ...]
    # Source, target, course, and whether it is hidden or locked. One for each pair of rooms.
    links: tuple[tuple[int, int, Course, bool], ...]


class PartListing(Struct, frozen=True):
    kind: PartKind
    name: str
    # The key of the room that an exit leads to.
    to: str = ""


class Part(Struct, frozen=True):
    dream: int
    room: str
    kind: PartKind
    name: str
    # None if there is no such part.
    fields: dict[str, str | bool] | None
    stamp: str
    # All that its room holds. None if there is no such room.
    parts: tuple[PartListing, ...] | None


class BuildResult(Struct, frozen=True):
    id: str
    # Empty if it was done.
    refusal: str
    # Where the part now is, and what it is called.
    room: str = ""
    name: str = ""


class Mistake(Struct, frozen=True):
    line: int
    text: str
    # It does not stop the cue from being saved.
    is_doubt: bool = False


class CueMistakes(Struct, frozen=True):
    id: str
    mistakes: tuple[Mistake, ...]


class CueExamples(Struct, frozen=True):
    # The text of each, by what it is.
    examples: dict[str, str]
