"""Short ways to write small logic puzzles and their answers, in PuzzleDuel's encoding."""

import json
from itertools import pairwise

from gridwork.checking.checks import check
from gridwork.checking.duel import check_duel
from gridwork.formats.puzzleduel import read_object
from gridwork.puzzle.lattice import CELL, OUTER, Place, cell_key, lattice
from gridwork.v1 import checking_pb2 as pb

SHORT = {"w": "white_circle", "b": "black_circle", "x": "cross", "k": "black", "g": "grey"}


def cells(rows, shade="1"):
    """`#.2/w..`, with `|` between the rows where the values are diagonals."""
    short = SHORT | {"#": shade}
    return {
        cell_key(x, y): short.get(value, value)
        for y, row in enumerate(rows.split("|" if "|" in rows else "/"))
        for x, value in enumerate(row)
        if value != "."
    }


def areas(rows):
    found = {}
    for key, label in cells(rows).items():
        found.setdefault(label, []).append(key)
    return {"areas": list(found.values())}


def path(*paths):
    """Straight lines from each named cell to the next."""
    links = {}
    for corners in paths:
        for ends in pairwise(corners.split()):
            (x1, y1), (x2, y2) = sorted((ord(key[0]) - 97, int(key[1:]) - 1) for key in ends)
            links |= {f"{cell_key(x, y1)}-h": "1" for x in range(x1, x2)}
            links |= {f"{cell_key(x1, y)}-v": "1" for y in range(y1, y2)}
    return {"connectors": links}


def fence(rows):
    """The outline of the cells that are marked."""
    lines = rows.split("/")
    grid, edges = lattice(len(lines[0]), len(lines)), set()
    for cell in (at for at, value in enumerate("".join(lines)) if value != "."):
        edges ^= {grid.edge(cell, side) for side in range(4)}
    return {"edges": {f"{cell_key(x, y)}-{side}": "1" for _, x, y, side in edges}}


def request_for(genre, dimensions, clues, answer, **options):
    fields = {"genre": genre, "dimensions": dimensions, "clues": clues, "answer": answer}
    request = pb.CheckRequest(**options)
    request.source.puzzle.CopyFrom(read_object(fields))
    return request


def typed(*arguments, **options):
    return check(request_for(*arguments, **options))


def duel(genre, dimensions, clues, answer, **options):
    texts = {"clues": json.dumps(clues), "answer": json.dumps(answer)}
    return check_duel(
        pb.CheckPuzzleDuelRequest(genre=genre, dimensions=dimensions, **texts, **options)
    )


def named(elements):
    """`a1` for a cell, `@3,0` for an outer cell, and `e:`, `n:` or `c:` before the others."""
    return " ".join(
        cell_key(x, y)
        if kind == CELL
        else f"@{x},{y}"
        if kind == OUTER
        else f"{'  enc'[kind]}:{cell_key(x, y)}-{side}"
        for kind, x, y, side in map(Place.of, elements)
    )


def shared_cases(shared, code):
    lines = (shared / "logic" / "cases" / f"{code}.jsonl").read_text().splitlines()
    return [json.loads(line) for line in lines]
