"""Spares the interpreter the rounds of a long loop that fail, by trying them in batches first."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from itertools import compress, islice, pairwise

from gridwork.solver.crossnumber.algebra.variables import CellFacts, Variables
from gridwork.solver.crossnumber.lowering.batches import Batch
from gridwork.solver.crossnumber.lowering.constants import PendingError
from gridwork.solver.crossnumber.lowering.symbolic import UnlowerableError
from gridwork.solver.crossnumber.tables.digitwise import TooCostlyError
from gridwork.solver.crossnumber.tables.evaluation import STEP_WEIGHT, Rows
from gridwork.xnum.budget import OutOfTimeError
from gridwork.xnum.comprehensions import Scope
from gridwork.xnum.interpreter import Interpreter
from gridwork.xnum.program import Layout
from gridwork.xnum.syntax import LanguageError, Node
from gridwork.xnum.values import Value

# The first rounds show what a round costs. Later ones are worth a batch if they cost enough.
_FIRST_STEPS, _BATCH_STEPS = 500, 4000
_MAX_BLOCK = 30_000
_ROWS_PER_STEP = 4 * STEP_WEIGHT
_NO_GRID = Layout(0, 0, (), {}, {}, False)


class Screen:
    """For an interpreter of expressions that read no cell."""

    def __init__(self, interpreter: Interpreter) -> None:
        self._budget = interpreter.budget
        self._aside = interpreter.of(interpreter.program)
        self._variables = Variables(_NO_GRID, CellFacts(_NO_GRID), {})
        # By loop: how many of its clauses a batch can take, if not all.
        self._suited: dict[Node, int] = {}

    def __call__(
        self, items: Iterable[Value], clauses: Sequence[Node], scope: Scope
    ) -> Iterator[Value]:
        rest, budget = iter(items), self._budget
        start, size = budget.steps, 0
        for item in rest:
            yield item
            size += 1
            if start - budget.steps > _FIRST_STEPS:
                break
        else:
            return
        each = (start - budget.steps) / size
        size = max(size, int(_BATCH_STEPS / each))
        clauses = list(_apart(clauses))
        while self._suited.setdefault(clauses[0], len(clauses)) > 1:
            size = min(2 * size, _MAX_BLOCK)
            if not (block := list(islice(rest, size))):
                return
            # A batch may cost twice what the interpreter would.
            allowance = 2 * _ROWS_PER_STEP * each * len(block)
            for part in _by_length(block):
                is_worth_it = each * len(part) >= _BATCH_STEPS
                yield from self._passing(part, clauses, scope, allowance) if is_worth_it else part
        yield from rest

    def _passing(
        self, items: list[Value], clauses: list[Node], scope: Scope, allowance: float
    ) -> Iterable[Value]:
        while (suited := self._suited[clauses[0]]) > 1 and self._budget.spare_steps > 0:
            batch = Batch(
                self._variables, self._aside, Rows(self._budget, {}, len(items)), allowance
            )
            try:
                passes = batch.having_a_round(clauses[:suited], items, scope)
            except OutOfTimeError:
                raise
            except (UnlowerableError, TooCostlyError, PendingError, LanguageError):
                # If an error is real, the interpreter will meet it too.
                self._suited[clauses[0]] -= 1
            else:
                self._budget.spare_steps -= int(batch.spent) // _ROWS_PER_STEP
                return compress(items, passes.tolist())
        return items


def _apart(clauses: Iterable[Node]) -> Iterator[Node]:
    for clause in clauses:
        yield from _apart(clause.children) if clause.kind == "and" else [clause]


def _by_length(items: list[Value]) -> Iterable[list[Value]]:
    """Only numbers of one length have digits that terms can name."""
    if {*map(type, items)} != {int} or items != sorted(items):
        return [items]
    cuts = sorted({0, len(items), *(bisect_left(items, 10**k) for k in range(1, 19))})
    return [items[start:stop] for start, stop in pairwise(cuts)]
