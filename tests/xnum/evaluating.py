from gridwork.xnum.compiling import compile_crossnumber, compile_expression
from gridwork.xnum.interpreter import Fill, Interpreter
from gridwork.xnum.text import parse_text
from gridwork.xnum.values import show

SQUARE = "grid:\n  ..\n  ..\n"


def evaluate(source, statements="", **limits):
    """An expression's value as text, in the grid 12 over 34."""
    parsed = parse_text(SQUARE + statements)
    program = compile_crossnumber(parsed.puzzle.crossnumber, parsed.places)
    interpreter = Interpreter(program, limits.pop("deadline", float("inf")))
    interpreter.fill = Fill({0: 1, 1: 2, 2: 3, 3: 4})
    return show(interpreter.evaluate(compile_expression(program, source, ""), **limits))


def cases(table):
    """The pairs in lines of `source -> value`, several to a line with `;` between."""
    pairs = (case.split("->") for line in table.strip().split("\n") for case in line.split(";"))
    return [(source.strip(), value.strip()) for source, value in pairs]
