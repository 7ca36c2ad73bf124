import re
from random import Random

import pytest

from gridwork.solver.crossnumber.lowering import batches, screening
from gridwork.xnum.budget import OutOfStepsError
from gridwork.xnum.interpreter import Interpreter
from gridwork.xnum.syntax import LanguageError
from tests.solver.crossnumber.random_puzzles import expression, program_of
from tests.xnum.evaluating import SQUARE

DEFINITIONS = """
def u = 6
def steps(n) = 0 if n <= 1 else 1 + steps(n // 2 if even(n) else n + 1)
def splits(n, least) = n == 0 or any(splits(n - a * a, a + 1) for a in least..isqrt(n))
def name(n) = english(n) if n < 5 else name(n // 2)
"""
# C is a random condition on n, and on m where there is one.
LOOPS = (
    "[n for n in -5..130 if C]",
    "smallest(n for n in 85..140 if n > 105 and C)",
    "largest(n for n in 1..120 if C and n < 60)",
    "count(C for n in 5..15 for m in n..n + 8)",
    "[n for n in 1..40 if any(C for m in n / 3..n / 2)]",
    "[n for n in 1..30 if all(C for m in 0..n % 4)]",
    "[n for n in 1..30 if count(C for m in range(3, 70, 3)) % 3 == 1]",
    "[n for n in 1..30 if sum(m for m in 1..n % 6 if C) > 4]",
    "count(C for n, m in windows(primes(200), 2))",
    "[n for n in 1..99 if splits(n, 1) or C]",
    "[n for n in 1..99 if steps(n) > 6 if C]",
    '[n for n in 1..60 if C and name(n) == "three"]',
)


def evaluated(source, *, is_screened, steps=10**6):
    program = program_of(f"{SQUARE}{DEFINITIONS}def asked = {source}\n")
    interpreter = Interpreter(program)
    if is_screened:
        interpreter.screen_loops(screening.Screen(interpreter))
    return interpreter.evaluate(program.definitions["asked"].body, steps=steps)


@pytest.mark.parametrize("loop", LOOPS)
def test_a_screen_changes_no_value(loop, monkeypatch):
    monkeypatch.setattr(screening, "_FIRST_STEPS", 0)
    monkeypatch.setattr(screening, "_BATCH_STEPS", 1)
    monkeypatch.setattr(batches, "_OVERHEAD", 0)
    monkeypatch.setattr(batches, "_SLICE", 40)
    random, compared = Random(loop), 0
    while compared < 3:
        condition = expression(random, "C", ["n", *"m" * (" m " in loop)], 2)
        if re.search(r"entries|grid|cell|row|down|others", condition):
            continue
        source = loop.replace("C", f"({condition})")
        try:
            expected = evaluated(source, is_screened=False)
        except LanguageError:
            continue
        assert evaluated(source, is_screened=True) == expected, source
        compared += 1


@pytest.mark.parametrize(
    ("source", "value"),
    [
        ("smallest(n for n in 3.. if even(n) and (2 ** n - 2) % n == 0)", 161_038),
        ("count(prime(n) and prime(n + 2) for n in 1..50000)", 705),
    ],
)
def test_a_long_search_takes_a_fraction_of_its_steps(source, value):
    assert evaluated(source, is_screened=True, steps=25_000) == value
    with pytest.raises(OutOfStepsError):
        evaluated(source, is_screened=False, steps=25_000)


def test_batches_that_save_nothing_cost_a_search_none_of_its_steps():
    source = "largest(n for n in 1..400 if not splits(n, 1))"

    assert evaluated(source, is_screened=False, steps=22_000) == 128
    assert evaluated(source, is_screened=True, steps=22_000) == 128
