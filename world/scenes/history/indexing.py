"""Files each entry of a scene under every word that any reader could see in it."""

from world.records.models import Entry
from world.records.word_index import WordIndex
from world.scenes import views
from world.text.message import Post
from world.text.words import keys_of


def text_of(post: Post) -> str:
    return "".join(span.text for span in post.spans)


def is_searched(entry: Entry) -> bool:
    """A typo's notice only repeats the post that it mends."""
    return not entry.is_struck and entry.kind != Entry.Kind.TYPO


def _keys(entry: Entry) -> set[str]:
    if not is_searched(entry):
        return set()
    lenses = views.every_lens(entry)
    return set().union(*(keys_of(views.text_seen(entry, lens)) for lens in lenses))


# Raise the version when `views` words an old entry differently, or `words` splits it differently.
INDEX = WordIndex(Entry, "scene_id", _keys, version=1)


def catch_up() -> bool:
    """One step. Gives whether there may be more."""
    return not INDEX.catch_up(0)
