"""Runs loops and recursive definitions, which terms cannot say, on many rows at once.

A loop gives each of its rounds a row. Whatever lies between loops is lowered as usual.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import count

import numpy as np

from gridwork.solver.crossnumber.algebra import terms
from gridwork.solver.crossnumber.algebra.terms import CONDITIONS, TRUE, Term
from gridwork.solver.crossnumber.algebra.variables import Variables
from gridwork.solver.crossnumber.lowering import library
from gridwork.solver.crossnumber.lowering.clues import Lowering
from gridwork.solver.crossnumber.lowering.constants import Constants
from gridwork.solver.crossnumber.lowering.symbolic import (
    UnlowerableError,
    is_concrete,
    term_of,
    truth_value,
)
from gridwork.solver.crossnumber.tables.columns import (
    Column,
    added,
    column_of,
    compact,
    fanned,
    magnitude,
    spread,
)
from gridwork.solver.crossnumber.tables.digitwise import TooCostlyError
from gridwork.solver.crossnumber.tables.evaluation import Rows, weight_of
from gridwork.xnum import values
from gridwork.xnum.comprehensions import Scope, bind
from gridwork.xnum.interpreter import Interpreter
from gridwork.xnum.syntax import Node
from gridwork.xnum.values import Value

# A loop this short is written out, so that its number may be a position in a list.
_FEW_ROUNDS = 20
# A loop makes about this many rows at a time.
_SLICE = 30_000
# Lowering and evaluating a term costs as much as this many rows do.
_OVERHEAD = 2000
_MAX_SUMMAND = 1 << 40

# From rows, and a position in each one's list, to the items there.
Picker = Callable[[Column, Column], Value]


class Batch(Lowering):
    """Its terms are about the rows at hand. Raises UnlowerableError, or TooCostlyError."""

    def __init__(
        self, variables: Variables, interpreter: Interpreter, rows: Rows, allowance: float
    ) -> None:
        super().__init__(variables, interpreter, Constants(interpreter))
        self.spent = 0.0
        self._rows = rows
        self._allowance = allowance
        self._keys = count(len(variables.all))

    def having_a_round(
        self, clauses: Sequence[Node], items: Sequence[Value], scope: Scope
    ) -> Column:
        """Which items of the first clause's list, one for each row, get through all the others."""
        inner = dict(scope)
        bind(inner, clauses[0].value, self._picker(items)(None, np.arange(len(items))))
        return self._total(clauses[1:], None, inner, needs_one=True) > 0

    def _opaque(self, node: Node, scope: Scope, *, is_test: bool) -> Term:
        raise UnlowerableError

    @contextmanager
    def _on(self, rows: Rows) -> Iterator[None]:
        outer, self._rows = self._rows, rows
        try:
            yield
        finally:
            self._rows = outer

    def _column(self, term: Term) -> Column:
        rows = self._rows
        self.spent += _OVERHEAD + rows.count * weight_of(term)
        if self.spent > self._allowance:
            raise TooCostlyError(self.spent)
        column, defined = rows.number(term)
        if defined is not None and not defined.all():
            raise UnlowerableError
        return spread(column, rows.count)

    def _stored(self, column: Column, *, is_truth: bool = False) -> Value:
        leaf = terms.leaf(next(self._keys), (int(column.min()), int(column.max())))
        self._rows.assign(leaf.key, column.astype(np.int64) if is_truth else compact(column))
        return truth_value(terms.is_nonzero(leaf)) if is_truth else leaf

    def _passing(self, node: Node, scope: Scope, indexes: Column) -> Column:
        """For those rows, whether a condition holds."""
        if not len(indexes):
            return np.zeros(0, dtype=bool)
        with self._on(self._rows.take(indexes)):
            return self._column(self.condition(node, scope)) != 0

    def _and(self, node: Node, scope: Scope) -> Value:
        return self._connective(node, scope, decisive=False)

    def _or(self, node: Node, scope: Scope) -> Value:
        return self._connective(node, scope, decisive=True)

    def _connective(self, node: Node, scope: Scope, decisive: bool) -> Value:
        undecided = np.arange(self._rows.count)
        for child in node.children:
            undecided = undecided[self._passing(child, scope, undecided) != decisive]
        result = np.full(self._rows.count, decisive)
        result[undecided] = not decisive
        return self._stored(result, is_truth=True)

    def _if(self, node: Node, scope: Scope) -> Value:
        """Each branch sees only its own rows, which is what ends a recursion."""
        passes = self._passing(node.children[0], scope, np.arange(self._rows.count))
        if passes.all() or not passes.any():
            return self.value(node.children[1 if passes[0] else 2], scope)
        sides, columns, truths = (np.flatnonzero(passes), np.flatnonzero(~passes)), [], set()
        for side, branch in zip(sides, node.children[1:], strict=True):
            with self._on(self._rows.take(side)):
                value = self.value(branch, scope)
                truths.add(isinstance(value, bool) or term_of(value).op in CONDITIONS)
                columns.append(self._column(term_of(value)))
        if len(truths) > 1:
            raise UnlowerableError
        result = np.empty(len(passes), dtype=np.result_type(*columns))
        result[sides[0]], result[sides[1]] = columns
        return self._stored(result, is_truth=True in truths)

    def _apply(self, node: Node, scope: Scope) -> Value:
        definition = self._program.definitions[node.value]
        if not definition.is_recursive:
            return super()._apply(node, scope)
        # Worked out now, arguments do not grow from call to call, and old columns can go.
        arguments = self._values(node, scope)
        columns = [None if is_concrete(x) else self._column(_number(x)) for x in arguments]
        self._descend()
        with self._on(Rows(self._rows.budget, {}, self._rows.count)):
            given = [
                x if c is None else self._stored(c) for x, c in zip(arguments, columns, strict=True)
            ]
            value = self.value(
                definition.body, dict(zip(definition.parameters or (), given, strict=True))
            )
            result = self._column(term := term_of(value))
        self._depth -= 1
        return self._stored(result, is_truth=isinstance(value, bool) or term.op in CONDITIONS)

    def _call(self, node: Node, scope: Scope) -> Value:
        loop = node.children[0]
        is_loop = len(node.children) == 1 and loop.kind == "comprehension"
        if not is_loop or node.value not in ("any", "all", "count", "sum"):
            return super()._call(node, scope)
        element, *clauses = loop.children
        with suppress(UnlowerableError):
            sources = [x.children[0] for x in clauses if x.kind == "for"]
            if (
                len(sources) == 1
                and values.length_of(self._list_in(sources[0], scope)) <= _FEW_ROUNDS
            ):
                return super()._call(node, scope)
        if node.value == "sum":
            return self._stored(self._total(clauses, element, scope, needs_one=False))
        sought = Node("not", element.place, None, element) if node.value == "all" else element
        sought.free, sought.reads = element.free, element.reads
        found = self._total([*clauses, sought], None, scope, needs_one=node.value != "count")
        if node.value == "count":
            return self._stored(found)
        return self._stored((found > 0) == (node.value == "any"), is_truth=True)

    def _count(self, loop: Node, scope: Scope, join: Callable[[Iterator[Term]], Term]) -> Term:
        rounds = self._rounds(loop.children[1:], scope, TRUE)
        return join(terms.all_of([g, self.condition(loop.children[0], s)]) for s, g in rounds)

    def _list_in(self, source: Node, scope: Scope) -> Value:
        items = self.value(source, scope)
        if not isinstance(items, (tuple, range, values.NumberSet)):
            raise UnlowerableError
        return items

    def _total(
        self, clauses: Sequence[Node], summand: Node | None, scope: Scope, *, needs_one: bool
    ) -> Column:
        """For each row, a sum or count over the rounds. If one is enough, some are skipped."""
        rows = self._rows
        if not clauses:
            column = self._column(term_of(self.value(summand, scope)) if summand else TRUE)
            if magnitude(column) > _MAX_SUMMAND:
                raise UnlowerableError
            return compact(column)
        clause, totals = clauses[0], np.zeros(rows.count, dtype=np.int64)
        if clause.kind != "for":
            kept = np.flatnonzero(self._passing(clause, scope, np.arange(rows.count)))
            if len(kept) and (clauses[1:] or summand):
                with self._on(rows.take(kept)):
                    totals[kept] = self._total(clauses[1:], summand, scope, needs_one=needs_one)
            else:
                totals[kept] = 1
            return totals
        (lengths, pick), done = self._lists(clause.children[0], scope), 0
        while len(alive := np.flatnonzero((lengths > done) & ~(needs_one & (totals > 0)))):
            width = 1 + _SLICE // len(alive)
            runs, positions = fanned(np.minimum(lengths[alive] - done, width))
            owners, inner = alive[runs], dict(scope)
            with self._on(rows.take(owners)):
                bind(inner, clause.value, pick(owners, positions + done))
                found = self._total(clauses[1:], summand, inner, needs_one=needs_one)
            np.add.at(totals, owners, found)
            if magnitude(totals) > _MAX_SUMMAND:
                raise UnlowerableError
            done += width
        return totals

    def _lists(self, source: Node, scope: Scope) -> tuple[Column, Picker]:
        """The length of each row's list, and a way to get its items."""
        if source.kind == "span" and len(source.children) == 2:
            ends = zip(("ceil", "floor"), self._values(source, scope), strict=True)
            first, last = (self._column(term_of(library.call(name, [x]))) for name, x in ends)
            lengths = compact(np.maximum(added(last, -first) + 1, 0))
            if lengths.dtype == object:
                raise UnlowerableError
            return lengths, lambda owners, at: self._stored(added(first[owners], at))
        items = self._list_in(source, scope)
        lengths = np.full(self._rows.count, len(items := values.items_of(items)))
        if is_concrete(items):
            return lengths, self._picker(items)
        table = np.stack([self._column(_number(item)) for item in items])
        return lengths, lambda owners, at: self._stored(table[at, owners])

    def _picker(self, items: Sequence[Value]) -> Picker:
        """For whole numbers, or lists that are alike."""
        kinds = set(map(type, items))
        if kinds <= {int}:
            column = column_of(items)
            return lambda _, at: self._stored(column[at])
        if kinds != {tuple} or len(set(map(len, items))) > 1:
            raise UnlowerableError
        parts = [self._picker(part) for part in zip(*items, strict=True)]
        return lambda _, at: tuple(pick(None, at) for pick in parts)


def _number(value: Value) -> Term:
    """A column does not remember that it holds truths, or entries."""
    if type(value) is not int and (not isinstance(value, Term) or value.op in CONDITIONS):
        raise UnlowerableError
    return term_of(value)
