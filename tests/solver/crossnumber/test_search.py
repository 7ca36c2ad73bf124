from contextlib import closing, suppress
from dataclasses import replace
from math import inf
from random import Random

import pytest

from gridwork.solver.crossnumber.algebra import terms
from gridwork.solver.crossnumber.deduction import model, propagation, relations, splitting
from gridwork.solver.crossnumber.lowering import clues, library
from gridwork.solver.crossnumber.lowering.constants import Constants
from gridwork.solver.crossnumber.searching import cores, learning, search, setters, sweeping
from gridwork.solver.crossnumber.searching.search import Observer, Search
from gridwork.solver.crossnumber.tables import joining, state
from gridwork.xnum.interpreter import Interpreter
from tests.solver.crossnumber.random_puzzles import brute_force, program_of, random_puzzle

# With these, a few hundred fills are enough to need the ways of dealing with billions.
MINIATURE = (
    (state, "TABLE_AT_ONCE", 3),
    (joining, "_FEW", 0),
    (relations, "AT_ONCE", 10),
    (propagation, "AT_ONCE", 10),
    (relations, "_FIRST_GAMBLE", 20),
    (relations, "_FEW_ROWS", 0),
    (model, "_FEW_VALUES", 5),
    (splitting, "_FOLD_CELLS", 2),
    (splitting, "_MANY_VALUES", 10),
    (search, "FIRST_CEILING", 160),
    (search, "_FIRST_WORK", 20),
    (model, "_MANY_PAIRS", 1),
    (splitting, "_MANY_CELLS", 2),
    (sweeping, "_BATCH", 30),
    (clues, "_MAX_ROUNDS", 3),
    (cores, "_RARITY", 1),
)


def solutions(program):
    interpreter = Interpreter(program)
    with closing(Constants(interpreter)) as constants:
        solver = Search(interpreter, constants)
        assert solver.run(inf)
    return set(solver.solutions)


def leave_to(name, monkeypatch):
    """One method has the first turn, a long one, and deduction leaves it much to do."""
    take_turn, deduce_fully, turns = Search._turn, Search._deduce, []

    def turn(self, method, wanted, share):
        turns.append(method.__name__)
        if name not in turns:
            return None
        return take_turn(self, method, wanted, 10**9 if turns[-1] == name else share)

    def deduce(self, model, root, ceiling):
        # Only deduction ties the answers of unplaced clues to entries.
        deduce_fully(self, model, root, ceiling) if model.has_unplaced else root.settle()

    monkeypatch.setattr(Search, "_deduce", deduce)
    monkeypatch.setattr(Search, "_turn", turn)


@pytest.mark.parametrize("seed", range(90))
def test_the_engine_finds_exactly_what_brute_force_does(seed, monkeypatch):
    if method := (None, "_sweeping", "_learning")[seed % 3]:
        leave_to(method, monkeypatch)
    for module, name, value in MINIATURE if seed % 2 else ():
        monkeypatch.setattr(module, name, value)
    random, expected = Random(seed), None
    # Listing hundreds of solutions takes long, and shows no more.
    while expected is None:
        text, _ = random_puzzle(random, open_cells=2 if seed % 10 > 1 else 3)
        expected = brute_force(program_of(text), most=40)

    assert solutions(program_of(text)) == expected, text


@pytest.mark.parametrize("seed", range(8))
def test_cores_lose_no_solution_of_a_puzzle_with_a_few_false_clues(seed, monkeypatch):
    monkeypatch.setattr(cores, "_RARITY", 1)
    random, found, seek = Random(seed), [], search.exceptions_in
    monkeypatch.setattr(search, "exceptions_in", lambda *x: found.append(seek(*x)) or found[-1])
    while not any(found):
        names = ["1A", "3A", "4A", "1D", "2D"]
        lines = [
            f"{name}?: (it + {random.choice(names)}) % {random.randint(2, 6)} == 1"
            for name in names
        ]
        count = f"count({random.choice(['not ', ''])}holds(e) for e in entries)"
        lines += [f"rule: {count} {random.choice(['==', '<=', '>='])} {random.choice([1, 2, 4])}"]
        text = (
            "allow: irregular grid\ngrid:\n  .1\n  2.\n  34\n"
            + "\n".join(lines)
            + "\nrule: (1A + 3A) % 5 == 1\n"
        )
        program = program_of(text)

        assert solutions(program) == brute_force(program, most=100), text


@pytest.mark.parametrize("seed", range(8))
def test_a_sum_that_is_stated_by_its_totals_loses_no_solution(seed, monkeypatch):
    leave_to("_learning", monkeypatch)
    monkeypatch.setattr(learning, "_MAX_ROWS", 0)
    random = Random(seed)

    def comparison():
        parts = (f"{random.choice([-3, -1, 1, 2])} * {x}" for x in ("1A", "2D", "cell(2, 1)"))
        return f"{' + '.join(parts)} {random.choice(['==', '<=', '>='])} {random.randint(-30, 60)}"

    rule = f"({comparison()} or {comparison()}) and {comparison()}"
    program = program_of(f"grid:\n  1.\n  .2\nrule: {rule}\n")

    assert solutions(program) == brute_force(program, most=100), rule


@pytest.mark.parametrize("rule", ["1A + 3A == 50", "1A - 2 * 3A + cell(1, 1) >= 70"])
def test_the_totals_of_a_sum_let_no_wrong_grid_through(rule, monkeypatch):
    monkeypatch.setattr(learning, "_MAX_ROWS", 0)
    program = program_of(f"grid:\n  ..\n  ..\nrule: {rule}\n")
    interpreter = Interpreter(program)
    stated = model.Model(interpreter, Constants(interpreter))
    root = state.State(stated.variables)
    root.catch_up()
    learner, found = learning.Learning(stated, root), set()
    for digits in filter(None, learner.candidates()):
        found.add(tuple(digits[~cell] for cell in range(4)))
        learner.forbid(digits)

    assert found == brute_force(program, most=500)


def test_a_slow_condition_is_not_run_backwards_on_more_rows_than_are_allowed():
    program = program_of("grid:\n  ...\n  ...\n  ...\n1A: it == 3 * len(english(4A))\n")
    interpreter = Interpreter(program)
    stated = model.Model(interpreter, Constants(interpreter))
    root = state.State(stated.variables)
    root.catch_up()
    root.settle()
    root.clamp(stated.variables.named["4A"].key, 100, 800)
    (opaque,) = (x.data for x in terms.walk(stated.conditions) if x.op.startswith("opaque"))

    assert stated.propagators[0].examine(root, 3000, None).cost > 3000
    assert not opaque.results


def has_matching(program):
    interpreter = Interpreter(program)
    return model.Model(interpreter, Constants(interpreter)).has_unplaced


@pytest.mark.parametrize(
    "rule",
    [
        "sorted(entries)[9] == sorted(entries)[0] + sorted(entries)[1]",
        "increasing(sorted(entries))",
        "sorted([1A * k % 97 for k in 1..10]) == 1..10",
    ],
)
def test_a_sorted_list_is_not_matched_where_that_would_only_cost_time(rule):
    assert not has_matching(program_of("grid:\n" + "  .....\n" * 5 + f"rule: {rule}\n"))


@pytest.mark.parametrize("seed", range(6))
def test_a_sorted_list_as_variables_loses_no_solution(seed, monkeypatch):
    monkeypatch.setattr(library, "_FEW_SORTED", 1)
    if seed % 2:
        leave_to("_learning", monkeypatch)
    random = Random(seed)
    items = random.choice(["entries", "[1A, 3A, 1A, 25]", "[e % 17 for e in entries]"])
    places = (f"sorted({items})[{at}]" for at in random.sample(range(4), 3))
    rule = "({0} + {1}) % 3 == 2 and ({1} - {2}) % 2 == {3}".format(*places, random.randint(0, 1))
    program = program_of(f"grid:\n  .1\n  2.\nrule: {rule}\n")

    assert has_matching(program)
    assert solutions(program) == brute_force(program, most=100), rule


@pytest.mark.parametrize("seed", range(28))
def test_a_conflict_has_no_solution_by_brute_force_and_has_one_less_any_clue(seed, monkeypatch):
    for module, name, value in MINIATURE if seed % 2 else ():
        monkeypatch.setattr(module, name, value)
    random, kind = Random(seed), ("placed", "unplaced", "placed", "doubtful")[seed // 2 % 4]
    if is_by_engine := seed >= 16:
        kind = "placed"
        monkeypatch.setattr(Search, "suspects", lambda self: None)
        monkeypatch.setattr(setters, "_NARROW", seed % 3 + 1)
        monkeypatch.delattr(setters._Shrinking, "halve")
        monkeypatch.delattr(setters._Shrinking, "_try")
    while True:
        text, _ = random_puzzle(random, open_cells=2)
        name, other = random.sample(list(program_of(text).layout.lights), 2)
        program = program_of(f"{text}rule: ({name} + {other}) % 7 == 3\n")
        is_wanted = program.clues[0].kind == kind and "answers" not in text
        if is_wanted and brute_force(program, most=0) == set():
            interpreter = Interpreter(program)
            with closing(Constants(interpreter)) as constants:
                solver = Search(interpreter, constants)
                solver.run(1)
            if not is_by_engine or setters._suits_engine(program, solver):
                break
    found, is_minimal = setters.conflict(interpreter, solver)
    fixed = [clue for clue in program.clues if clue.kind == "doubtful"]

    assert is_minimal and brute_force(replace(program, clues=fixed + found), most=0) == set(), text
    for clue in found:
        rest = [each for each in found if each is not clue]
        assert brute_force(replace(program, clues=fixed + rest), most=0) is None, text


@pytest.mark.parametrize("seed", range(60))
def test_deduction_never_rules_out_the_fill_that_a_large_puzzle_was_made_from(seed):
    random, fill = Random(seed), None
    while fill is None:
        text, fill = random_puzzle(random, open_cells=random.choice([6, 9, 30]))
    program = program_of(text)
    interpreter = Interpreter(program)

    class StopBeforeGuessing(Observer):
        def on_guess(self, key, state, depth):
            raise InterruptedError

    with closing(Constants(interpreter)) as constants, suppress(InterruptedError):
        solver = Search(interpreter, constants, StopBeforeGuessing())
        solver.run(1)
        assert solver.solutions, text

    root = solver.root
    for cell, digit in fill.digits.items():
        assert root.masks[root.variables.representatives[cell]] >> digit & 1, text
    for name, light in program.layout.lights.items():
        key = root.variables.named[name].key
        low, high = root.bounds(key)
        assert low <= fill.entry(light) <= high, text
        assert root.table(key) is None or fill.entry(light) in root.table(key).tolist(), text
