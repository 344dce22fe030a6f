"""Takes typed, cleaned values out of a parsed table, and refuses whatever does not belong."""

from collections.abc import Callable, Collection
from difflib import get_close_matches

from world.text.clean import clean, trimmed
from world.text.message import Refusal
from world.text.toml.faults import at, quoted
from world.text.wording import series

_LONGEST_GUESSED = 100


def suggestion(typed: str, known: Collection[str]) -> str:
    """A question about the nearest of the known words, if one is near."""
    typed = typed[:_LONGEST_GUESSED]
    near = get_close_matches(typed, known, n=1) or [
        word for word in known if len(typed) > 2 and word.startswith(typed)
    ]
    return f" Did you mean {near[0]}?" if near else ""


def _one_line(text: str) -> str:
    return " ".join(clean(text).split())


class Fields:
    def __init__(self, table: object, what: str, known: Collection[str]) -> None:
        if not isinstance(table, dict):
            raise Refusal("Expected {} here, with its {}.", what, series(list(known)[:2]))
        for key in table:
            if key not in known:
                advice = suggestion(key, known) or f" It can have {series(known)}."
                with at(key):
                    raise Refusal("{} is not part of {}.{}", quoted(key), what, advice)
        self._table: dict[str, object] = table
        self._what = what

    def _get[T](self, key: str, kind: type[T], default: T, form: str) -> T:
        value = self._table.get(key, default)
        if not isinstance(value, kind):
            with at(key):
                raise Refusal("The value of {} has to be {}.", key, form)
        return value

    def _text(self, key: str) -> str:
        return self._get(key, str, "", 'text in "quotes"')

    def has(self, key: str) -> bool:
        return key in self._table

    def required(self, key: str) -> str:
        if not self.has(key):
            raise Refusal(
                '{} needs a line such as `{} = "..."`.', self._what[0].upper() + self._what[1:], key
            )
        return self.line(key)

    def line(self, key: str) -> str:
        return _one_line(self._text(key))

    def paragraphs(self, key: str) -> str:
        return trimmed(clean(self._text(key)))

    def switch(self, key: str, *, default: bool) -> bool:
        return self._get(key, bool, default, "true or false, with no quotes")

    def lines(self, key: str) -> tuple[str, ...]:
        form = 'a list of texts in quotes, such as ["one", "two"]'
        items = self._get(key, list, [], form)
        for position, item in enumerate(items):
            if not isinstance(item, str):
                with at(key, position):
                    raise Refusal("The value of {} has to be {}.", key, form)
        return tuple(map(_one_line, items))

    def each[T](self, key: str, build: Callable[[object], T]) -> tuple[T, ...]:
        form = f"a list. Head each item with double brackets: [[rooms.KEY.{key}]]"
        built = []
        for position, item in enumerate(self._get(key, list, [], form)):
            with at(key, position):
                built.append(build(item))
        return tuple(built)

    def tables(self, key: str) -> dict[str, object]:
        return self._get(key, dict, {}, f"a set of headings such as [{key}.hall]")
