"""Keeps `Furre.shop("")` working, as it did before rules carried a Group's catalog."""

from typing import Any, cast


class _Method:
    def __init__(self, method: Any) -> None:
        self._method = method

    def __get__(self, rules: object, kind: type) -> Any:
        return self._method.__get__(kind() if rules is None else rules)


def by_the_book[F](method: F) -> F:
    """Called on the class and not on an instance, the method follows the book's own catalog."""
    return cast("F", _Method(method))
