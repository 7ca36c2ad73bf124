import numpy as np
import pytest

from gridwork.solver.crossnumber.tables import kernels
from gridwork.solver.crossnumber.tables.columns import distinct
from gridwork.xnum.maths import FUNCTIONS


@pytest.mark.parametrize("name", kernels.KERNELS)
@pytest.mark.parametrize("start", [0, 9_000, 5_000_000, 10**12 - 50])
def test_a_kernel_agrees_with_its_function(name, start):
    function = FUNCTIONS[name]
    values = np.arange(max(start, function.least or 0), start + (2500 if start < 10**9 else 110))
    assert kernels.KERNELS[name](values).tolist() == list(map(function, values.tolist()))


@pytest.mark.parametrize("name", list(filter(kernels.can_list, FUNCTIONS)))
@pytest.mark.parametrize(("low", "high"), [(-5, 1), (0, 1400), (8128, 10_001)])
def test_a_listing_rises_and_leaves_out_no_number_that_passes(name, low, high):
    function = FUNCTIONS[name]
    parameters = [3] * (function.required - 1)
    listed = kernels.listing(name, low, high, *parameters).make().tolist()
    assert listed == sorted(set(listed))
    assert {n for n in range(low, high + 1) if function(n, *parameters)} <= set(listed)


@pytest.mark.parametrize(("low", "high"), [(-50, 900), (0, 10**6), (-(2**62) + 1, 2**62 - 1)])
def test_a_long_column_has_its_distinct_values_however_dense_it_is(low, high):
    column = np.random.default_rng(0).integers(low, high, 2000)
    assert distinct(column).tolist() == sorted(set(column.tolist()))
