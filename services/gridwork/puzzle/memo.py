"""A function's values, kept so that hundreds can be looked up in one call."""

from collections.abc import Callable, Hashable, Sequence
from operator import itemgetter
from typing import Any, Generic, TypeVar

_Key = TypeVar("_Key", bound=Hashable)
_Value = TypeVar("_Value")
_KEPT_VALUES = 10_000


def picked(items: Any, keys: Sequence[Any]) -> tuple[Any, ...]:
    """`items[key]` for each key, in half the time that `map` takes."""
    return itemgetter(*keys)(items) if len(keys) > 1 else tuple([items[key] for key in keys])


class Memo(Generic[_Key, _Value]):
    """For the few keys that all puzzles share: a letter, a number or a length."""

    def __init__(self, function: Callable[[_Key], _Value]) -> None:
        self._function = function
        self._known: dict[_Key, _Value] = {}

    def __getitem__(self, key: _Key) -> _Value:
        known = self._known
        return known[key] if key in known else self.of([key])[0]

    def of(self, keys: Sequence[_Key]) -> tuple[_Value, ...]:
        known = self._known
        try:
            return picked(known, keys)
        except KeyError:
            # Another thread may be reading, so a full memo is replaced and never cleared.
            if len(known) >= _KEPT_VALUES:
                self._known = known = {}
        new = set(keys).difference(known)
        known.update(zip(new, map(self._function, new), strict=True))
        return picked(known, keys)
