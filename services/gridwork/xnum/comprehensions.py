"""The interpreter's loops: comprehensions, and the functions that take one item by item."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from gridwork.xnum.budget import Budget, check_items
from gridwork.xnum.digit_classes import representatives, what_is_seen
from gridwork.xnum.program import Program
from gridwork.xnum.spans import FEW_ROUNDS, dividend, factors_among, has_comparison, hopeful
from gridwork.xnum.syntax import LanguageError, Node
from gridwork.xnum.values import (
    ARITHMETIC,
    Endless,
    Value,
    items_of,
    iterable,
    mismatch,
    weight,
)

Scope = dict[str, Value]
Code = Callable[[Scope], Value]
# Binds the loop's names in the scope that it is given, and yields once for each round.
Rounds = Callable[[Scope], Iterator[None]]
# Gives a loop's items in order, less some with which no round gets through the loop's clauses.
Screen = Callable[[Iterable[Value], Sequence[Node], Scope], Iterable[Value]]


class _UndefinedListError(Exception):
    """A loop met an undefined list, which leaves its whole result undefined."""


def bind(scope: Scope, names: tuple[str, ...], item: Value) -> None:
    if len(names) == 1:
        scope[names[0]] = item
        return
    parts = (None,) * len(names) if item is None else items_of(item)
    if len(parts) != len(names):
        raise mismatch(f"{len(names)} names cannot take a list of {len(parts)}")
    scope.update(zip(names, parts, strict=True))


def _total(numbers: Iterable[Value]) -> Value:
    total = 0
    for number in numbers:
        if number is None:
            return None
        total = total + number if type(number) is int else ARITHMETIC["+"](total, number)
    return total


class Loops:
    def __init__(
        self,
        code: Callable[[Node], Code],
        condition: Callable[[Node], Code],
        budget: Budget,
        program: Program,
    ) -> None:
        self._code = code
        self._condition = condition
        self._budget = budget
        self._program = program
        self.screen: Screen | None = None

    def listed(self, node: Node) -> Code:
        def gather(items: Iterable[Value]) -> Value:
            found, size = [], 0
            for item in items:
                found.append(item)
                size += weight(item)
                check_items(size)
            return tuple(found)

        return self._reduced(node, self._code(node.children[0]), gather, None)

    def streamed(self, call: Node) -> Code | None:
        """Code for a call that need not hold its comprehension's items all at once."""
        if len(call.children) != 1 or call.children[0].kind != "comprehension":
            return None
        loop = call.children[0]
        element = loop.children[0]
        if call.value in ("any", "all"):
            reduce = any if call.value == "any" else all
            return self._reduced(loop, self._condition(element), reduce, False, seeks=reduce is any)
        if call.value == "count":
            return self._reduced(loop, self._condition(element), sum, None, seeks=True)
        if call.value == "sum":
            return self._reduced(loop, self._code(element), _total, None)
        if call.value in ("smallest", "largest"):
            return self._extreme(loop, call.value == "largest")
        return None

    def _reduced(
        self,
        loop: Node,
        element: Code,
        reduce: Callable[[Iterable[Value]], Value],
        undefined: Value,
        *,
        seeks: bool = False,
    ) -> Code:
        """A loop that `seeks` has no use for a round in which its element is false."""
        rounds = self._rounds(loop.children[1:], loop.children[:1] if seeks else ())

        def run(outer: Scope) -> Value:
            scope = dict(outer)
            try:
                return reduce(element(scope) for _ in rounds(scope))
            except _UndefinedListError:
                return undefined
            except LanguageError as error:
                raise error.at(loop.place) from None

        return run

    def _rounds(self, clauses: tuple[Node, ...], sought: tuple[Node, ...]) -> Rounds:
        end = next((at for at, x in enumerate(clauses) if at and x.kind == "for"), len(clauses))
        names, source = clauses[0].value, clauses[0].children[0]
        items_in, spend = self._code(source), self._budget.spend
        conditions = [self._condition(clause) for clause in clauses[1:end]]
        inner = self._rounds(clauses[end:], sought) if clauses[end:] else None
        rest = (*clauses[1:], *sought)
        number = dividend(names[0], clauses[1:end] if inner else rest)
        may_skip = len(names) == 1 and (number or has_comparison(rest))
        screen = self.screen if any(each.kind != "for" for each in rest) else None

        def rounds(scope: Scope) -> Iterator[None]:
            items = items_in(scope)
            if items is None:
                raise _UndefinedListError
            # An inner loop may reuse a name that its own list was made from.
            outer = dict(scope) if inner else scope
            if may_skip and type(items) is range and items.step == 1 and items.start >= 0:
                if items[FEW_ROUNDS:] and number:
                    items = factors_among(items, number, lambda node: self._code(node)(outer))
                elif items[FEW_ROUNDS:]:
                    items = hopeful(items, names[0], rest, lambda node: self._code(node)(outer))
            else:
                iterable(items)
            for item in screen(items, (*clauses, *sought), outer) if screen else items:
                spend()
                if inner:
                    scope.update(outer)
                bind(scope, names, item)
                for condition in conditions:
                    if not condition(scope):
                        break
                else:
                    if inner:
                        yield from inner(scope)
                    else:
                        yield None

        return rounds

    def _extreme(self, loop: Node, falling: bool) -> Code | None:
        """`n for n in ... if ...` is tried in order, and stops at the first that fits."""
        element, clause, *filters = loop.children
        if element.kind != "local" or clause.value != (element.value,):
            return None
        if any(each.kind == "for" for each in filters):
            return None
        items_in, spend = self._code(clause.children[0]), self._budget.spend
        conditions = [self._condition(each) for each in filters]
        seen = what_is_seen(self._program, filters, element.value)

        def worth_trying(items: Value, scope: Scope) -> Iterable[Value]:
            is_endless = isinstance(items, Endless) and not falling
            if is_endless and seen is not None and items.first in (0, 1):
                return representatives(seen, items.first, spend)
            ordered = items if is_endless else in_order(items)
            return self.screen(ordered, loop.children[1:], scope) if self.screen else ordered

        def in_order(items: Value) -> Iterable[Value]:
            if isinstance(items, range):
                return items[::-1] if falling == (items.step > 0) else items
            try:
                return sorted((x for x in items_of(items) if x is not None), reverse=falling)
            except TypeError:
                raise mismatch("items of different kinds have no order") from None

        def run(outer: Scope) -> Value:
            scope, items = dict(outer), items_in(outer)
            try:
                for item in () if items is None else worth_trying(items, outer):
                    spend()
                    scope[element.value] = item
                    for condition in conditions:
                        if not condition(scope):
                            break
                    else:
                        return item
            except LanguageError as error:
                raise error.at(loop.place) from None
            return None

        return run
