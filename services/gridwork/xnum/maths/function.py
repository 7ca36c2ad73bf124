"""How a function of the language is declared."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, TypeVar

from gridwork.xnum.values import (
    LISTS,
    NUMBERS,
    EntryValue,
    Number,
    Value,
    is_defined,
    items_of,
    iterable,
    kind_of,
    mismatch,
    show,
)

# A parameter's annotation says what it takes. A function never sees an undefined argument.
Integers = Sequence[int]
Numbers = Sequence[Number]
# A list, written out, whose items are all defined.
Items = Sequence[Value]
# A list or a text, written out, whose items are only moved about.
Parts = tuple[Value, ...]

Body = TypeVar("Body", bound=Callable[..., Any])


@dataclass(frozen=True)
class Function:
    name: str
    body: Callable[..., Any]
    parameters: tuple[str, ...]
    kinds: tuple[Any, ...]
    required: int
    # Its one parameter is a list, and it may be given the list's items instead: max(a, b).
    spreads: bool
    # A test is false, not undefined, where it does not apply.
    is_test: bool
    gives_integer: bool
    # It applies only when its first argument is at least this.
    least: int | None
    # What one call costs, in steps.
    cost: int
    # A test that holds for exactly nth(0), nth(1), ..., which rise. Further arguments follow k.
    nth: Callable[..., int] | None
    # Of a number with a known count of digits, it needs only these: digit_sum, digit_product.
    sees: tuple[str, ...] | None
    # Limits on its result, from the greatest first argument. It is then defined from `least` up.
    limits: Callable[[int], tuple[int, int]] | None

    @property
    def signature(self) -> str:
        defaults = ["" if x is ... else f"={show(x)}" for x in self.body.__defaults__ or ()]
        suffixes = [""] * self.required + defaults
        return f"{self.name}({', '.join(map(str.__add__, self.parameters, suffixes))})"

    def __call__(self, *arguments: Value) -> Value:
        if self.spreads and len(arguments) > 1:
            arguments = (arguments,)
        ready = []
        for kind, value in zip(self.kinds, arguments, strict=False):
            if kind is not int or type(value) is not int:
                value = self._prepared(kind, value)
                if value is None:
                    return False if self.is_test else None
            ready.append(value)
        if self.least is not None and ready[0] < self.least:
            return False if self.is_test else None
        return self.body(*ready)

    def on_integers(self, count: int) -> Callable[..., Value]:
        """The quickest way to call it with that many plain integers."""
        if self.name in ("min", "max") and count > 1:
            return min if self.name == "min" else max
        if any(kind is not int for kind in self.kinds[:count]):
            return self
        body, least, otherwise = self.body, self.least, False if self.is_test else None
        if least is None:
            return body
        return lambda first, *rest: body(first, *rest) if first >= least else otherwise

    def _prepared(self, kind: Any, value: Value) -> Value:
        if value is None or kind is object:
            return value
        if kind is int or kind == Number:
            self._require(isinstance(value, NUMBERS), "a number", value)
            if isinstance(value, Fraction):
                return None if kind is int else value
            return int(value)
        if kind is str or kind is EntryValue:
            self._require(isinstance(value, kind), "a text" if kind is str else "an entry", value)
            return value
        self._require(isinstance(value, (*LISTS, str)), "a list", value)
        items = items_of(iterable(value))
        if kind == Parts:
            return items
        if set(map(type, items)) <= {int}:
            return items
        if not is_defined(items):
            return None
        if kind == Items:
            return items
        for item in items:
            self._require(isinstance(item, NUMBERS), "numbers in its list", item)
        return None if kind == Integers and Fraction in map(type, items) else items

    def _require(self, holds: bool, wanted: str, value: Value) -> None:
        if not holds:
            raise mismatch(f"{self.name} needs {wanted}, not {kind_of(value)}")


FUNCTIONS: dict[str, Function] = {}


def function(
    *,
    least: int | None = None,
    cost: int = 1,
    spreads: bool = False,
    nth: Callable[..., int] | None = None,
    sees: tuple[str, ...] | None = None,
    limits: Callable[[int], tuple[int, int]] | None = None,
) -> Callable[[Body], Body]:
    """Adds a function to the language, under its own name less any trailing underscore."""

    def declare(body: Body) -> Body:
        kinds = dict(body.__annotations__)
        result = kinds.pop("return")
        name = body.__name__.rstrip("_")
        FUNCTIONS[name] = Function(
            name=name,
            body=body,
            parameters=tuple(kinds),
            kinds=tuple(kinds.values()),
            required=len(kinds) - len(body.__defaults__ or ()),
            spreads=spreads,
            is_test=result is bool,
            gives_integer=result in (int, int | None),
            least=least,
            cost=cost,
            nth=nth,
            sees=sees,
            limits=limits,
        )
        return body

    return declare
