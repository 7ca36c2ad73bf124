"""Counts the rounds of a search that pass, for every value of the one number that it is about."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from gridwork.solver.crossnumber.algebra.terms import FALSE, Term, conjuncts, make, walk
from gridwork.solver.crossnumber.algebra.variables import Variables
from gridwork.solver.crossnumber.lowering.symbolic import UnlowerableError
from gridwork.solver.crossnumber.tables.bounding import Bounds
from gridwork.solver.crossnumber.tables.columns import spread
from gridwork.solver.crossnumber.tables.digitwise import TooCostlyError
from gridwork.solver.crossnumber.tables.joining import Check, Join
from gridwork.solver.crossnumber.tables.state import ContradictionError, State
from gridwork.xnum.budget import Budget


def tally(
    passes: Term, loops: Sequence[Term], variables: Variables, budget: Budget, allowance: float
) -> Term:
    """How many values of the loop variables make a condition true."""
    own = [loop.key for loop in loops]
    others = passes.keys.difference(own)
    if passes is FALSE:
        return FALSE
    if not others or not others <= {key := max(others), *(~x for x in variables.cells_of(key))}:
        raise UnlowerableError
    state = State(variables)
    state.catch_up()
    try:
        for each, (low, high) in Bounds(state).implied_by([passes]).items():
            state.clamp(each, low, high)
        state.settle()
        checks = [Check(condition) for condition in conjuncts(passes)]
        join = partial(Join, state, budget, [*own, key], checks, [])
        try:
            size, columns = join().run(allowance, False)
        except TooCostlyError:
            size, columns = join(last=key).run(allowance, False)
    except ContradictionError:
        return FALSE
    except TooCostlyError:
        raise UnlowerableError from None
    if not size:
        return FALSE
    found = columns[key] if key in columns else spread(state.values(key), size)
    values, counts = np.unique(found, return_counts=True)
    subject = next(term for term in walk([passes]) if term.op == "leaf" and term.key == key)
    return make("tally", (subject,), (tuple(values.tolist()), tuple(counts.tolist())))
