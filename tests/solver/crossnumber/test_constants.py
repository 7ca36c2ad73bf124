import os
from contextlib import closing

import pytest

from gridwork.solver.crossnumber.lowering import constants
from gridwork.xnum.interpreter import Interpreter
from tests.solver.crossnumber.random_puzzles import program_of
from tests.xnum.evaluating import SQUARE


@pytest.mark.parametrize(("cores", "worked_out_here"), [(2, 0), (1, 1)])
def test_a_costly_constant_is_put_off_and_given_to_a_spare_core(
    monkeypatch, cores, worked_out_here
):
    program = program_of(SQUARE + "1A: it < count(prime(n) for n in 1..100_000)")
    monkeypatch.setattr(constants, "_FIRST_STEPS", 1000)
    node, here, work_out = program.clues[0].body.children[1], [], constants._work_out
    monkeypatch.setattr(os, "cpu_count", lambda: cores)
    monkeypatch.setattr(constants, "_work_out", lambda *given: here.append(1) or work_out(*given))

    with closing(constants.Constants(Interpreter(program))) as store:
        with pytest.raises(constants.PendingError):
            store.value(node)
        store.start()
        store.finish()
        assert (store.value(node), len(here)) == (9592, worked_out_here)
