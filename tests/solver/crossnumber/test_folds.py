from itertools import product
from math import prod
from random import Random

import pytest

from gridwork.solver.crossnumber.algebra.variables import CellFacts, Variables
from gridwork.solver.crossnumber.deduction.folds import Fold
from gridwork.solver.crossnumber.tables.columns import column_of
from gridwork.solver.crossnumber.tables.state import State
from tests.solver.crossnumber.random_puzzles import program_of

WORTHS = (
    list(range(10)),
    [digit + 1 for digit in range(10)],
    [digit % 3 for digit in range(10)],
    [digit**3 for digit in range(10)],
    [digit - 4 for digit in range(10)],
)


@pytest.mark.parametrize("seed", range(150))
def test_a_fold_keeps_exactly_the_digits_and_totals_of_some_fill(seed):
    random, is_product = Random(seed), seed % 5 > 0
    layout = program_of("allow: leading zeros\ngrid:\n  ..\n  ..\n").layout
    variables = Variables(layout, CellFacts(layout), {})
    worth, combine = random.choice(WORTHS[:1] * 3 + WORTHS), prod if is_product else sum
    options = [random.sample(range(10), random.randint(1, 5)) for _ in range(4)]
    totals = {fill: combine(worth[x] for x in fill) for fill in product(*options)}
    reached = sorted(set(totals.values()))
    wanted = sorted({random.choice(reached) + random.choice([0, 0, 1]) for _ in range(3)})
    total = variables.auxiliary(wanted[0] - 1, wanted[-1] + 1).key
    state = State(variables)
    state.catch_up()
    state.restrict(total, column_of(wanted))
    for cell, digits in enumerate(options):
        state.narrow_cell(cell, sum(1 << digit for digit in digits))
    fills = [fill for fill in totals if totals[fill] in wanted]

    finding = Fold(total, {~x: worth for x in range(4)}, is_product).examine(state, 10**6, None)

    assert finding.is_dead == (not fills)
    if fills:
        assert finding.tables[total].tolist() == sorted({totals[fill] for fill in fills})
        for cell in range(4):
            kept = finding.tables.get(~cell, state.values(~cell))
            assert kept.tolist() == sorted({fill[cell] for fill in fills})
