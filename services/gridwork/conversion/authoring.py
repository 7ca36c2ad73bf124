"""The tools for someone who is writing a puzzle: parse, lint, cursor and diff."""

import re
from collections.abc import Collection
from itertools import islice
from typing import NamedTuple

from gridwork.conversion.convert import normal_puzzles
from gridwork.conversion.findings import HAVE_POSITIONS, located
from gridwork.errors import InvalidInputError
from gridwork.formats.placeholders import without_fillers
from gridwork.formats.reading import choose_format, place_in, read_leniently
from gridwork.formats.source import MAX_PROBLEMS, Position, Problem, Source, diagnostic
from gridwork.limits import MAX_WORD_LETTERS
from gridwork.puzzle.clues import clue_cells, clue_name
from gridwork.puzzle.craft import craft_findings, statistics, words_in
from gridwork.puzzle.differences import differences
from gridwork.puzzle.lint import editorial_findings, structural_findings
from gridwork.v1 import conversion_pb2 as pb
from gridwork.v1.crossword_pb2 import Crossword
from gridwork.v1.dictionary_pb2 import MatchWordsRequest, WordScope
from gridwork.v1.puzzle_pb2 import Document, Puzzle

_MAX_LOOKUPS = 2000


class _Parsed(NamedTuple):
    format: str
    puzzles: list[Puzzle]
    problems: list[Problem]
    positions: list[Position]


def _parsed(document: Document) -> _Parsed:
    """Only a file whose format cannot be told is refused."""
    positions: list[Position] = []
    source = Source(document.content, document.filename, document.encoding, positions=positions)
    try:
        found = choose_format(source, document.format)
        if not found.read:
            raise InvalidInputError(
                f"{found.name} can be written but not read", reason="UNREADABLE"
            )
    except InvalidInputError as error:
        error.place = place_in(document.filename, error.place)
        raise
    try:
        puzzles = list(read_leniently(found, source))
    except InvalidInputError as error:
        puzzles = []
        source.problems.append(_problem_of(error))
    if not puzzles and not any(problem.is_error for problem in source.problems):
        source.error("the file holds no puzzle", reason="NO_PUZZLE")
    return _Parsed(found.name, puzzles, source.problems, positions)


def _problem_of(error: InvalidInputError) -> Problem:
    if place := re.search(r"(?:^|:)(\d+):(\d+)$", error.place):
        return Problem(True, error.reason, error.message, int(place[1]), int(place[2]))
    return Problem(True, error.reason, str(error), 0, 0)


def _diagnostics(parsed: _Parsed, *, editorial: bool) -> list[pb.Diagnostic]:
    found: list[Problem] = []
    for number, puzzle in enumerate(parsed.puzzles):
        findings = [
            *structural_findings(puzzle),
            *(editorial_findings(puzzle) if editorial else ()),
        ]
        found += located(findings, () if number else parsed.positions)
        if editorial and puzzle.HasField("logic"):
            # Only a logic puzzle needs the genres, which are slow to load.
            from gridwork.logic.lint import logic_findings

            which = f"puzzle {number + 1}: " * (len(parsed.puzzles) > 1)
            found += (
                Problem(own.is_error, own.reason, which + own.message, 0, 0)
                for own in logic_findings(puzzle.logic)
            )
    # A reader may have said the same, and knows the line in a file's later puzzles.
    said = {problem.message for problem in found if problem.line}
    own = [problem for problem in parsed.problems if problem.message not in said]
    said = {problem.message for problem in own}
    problems = dict.fromkeys([*own, *(p for p in found if p.line or p.message not in said)])
    ordered = sorted(problems, key=lambda problem: (problem.line, problem.column))
    return list(map(diagnostic, ordered[:MAX_PROBLEMS]))


def parse(request: pb.ParseRequest) -> pb.ParseResponse:
    parsed = _parsed(request.document)
    response = pb.ParseResponse(
        format=parsed.format, diagnostics=_diagnostics(parsed, editorial=False)
    )
    for puzzle in parsed.puzzles[:1]:
        response.puzzle.CopyFrom(puzzle)
    for position in sorted(parsed.positions, key=lambda position: position[2:4]):
        if position.kind != "cell" and (message := _position(position, response.puzzle.crossword)):
            response.positions.append(message)
    return response


def _to_lint(request: pb.LintRequest) -> _Parsed:
    if request.source.HasField("document"):
        parsed = _parsed(request.source.document)
    else:
        parsed = _Parsed("", normal_puzzles(request.source)[1], [], [])
    return parsed._replace(puzzles=[*map(without_fillers, parsed.puzzles)])


def lookups_for(request: pb.LintRequest) -> list[MatchWordsRequest]:
    """What to ask the dictionary, so that `lint` can be told which words it lacks."""
    lookups = []
    for puzzle in _to_lint(request).puzzles if request.with_notes else ():
        words = sorted(words_in(puzzle.crossword))
        stated = re.match(r"[A-Za-z]{2,3}\b", puzzle.metadata.language)
        scope = WordScope(language=stated[0] if stated else "en" * "".join(words).isascii())
        lookups += [
            MatchWordsRequest(pattern=word, scope=scope, page_size=1)
            for word in words
            if len(word) <= MAX_WORD_LETTERS
        ]
    return lookups[:_MAX_LOOKUPS]


def lint(request: pb.LintRequest, unknown_words: Collection[str] = ()) -> pb.LintResponse:
    parsed = _to_lint(request)
    response = pb.LintResponse(diagnostics=_diagnostics(parsed, editorial=True))
    for number, puzzle in enumerate(parsed.puzzles):
        if puzzle.crossword.grid.width:
            response.statistics.append(statistics(puzzle.crossword))
        if puzzle.crossword.grid.width and request.with_notes:
            findings = islice(craft_findings(puzzle.crossword, unknown_words), MAX_PROBLEMS)
            for problem in located(findings, () if number else parsed.positions):
                response.diagnostics.append(diagnostic(problem))
                response.diagnostics[-1].severity = pb.Diagnostic.SEVERITY_NOTE
    response.diagnostics.sort(key=lambda each: (each.line, each.column))
    return response


def without_lookups(response: pb.LintResponse, error: Exception) -> pb.LintResponse:
    """Notes never fail a lint, so neither does a dictionary that is out of reach."""
    message = f"the answers were not looked up: {error}"
    response.diagnostics.add(
        severity=pb.Diagnostic.SEVERITY_NOTE, reason="NO_DICTIONARY", message=message
    )
    return response


def _cell_address(crossword: Crossword, index: int) -> pb.CellAddress:
    return pb.CellAddress(row=index // crossword.grid.width, column=index % crossword.grid.width)


def _clue_address(crossword: Crossword, list_index: int, index: int) -> pb.ClueAddress:
    clue_list = crossword.clue_lists[list_index]
    name = clue_name(clue_list, clue_list.clues[index])
    return pb.ClueAddress(list_index=list_index, clue_index=index, name=name)


def _position(position: Position, crossword: Crossword) -> pb.SourcePosition | None:
    """None for a part of a puzzle that could not be read."""
    kind, key, line, column, end_line, end_column = position
    message = pb.SourcePosition(line=line, column=column, end_line=end_line, end_column=end_column)
    if isinstance(key, str):
        setattr(message, kind, key)
    elif not crossword.grid.width:
        return None
    elif isinstance(key, int):
        message.cell.CopyFrom(_cell_address(crossword, key))
    else:
        message.clue.CopyFrom(_clue_address(crossword, *key))
    return message


def describe_cursor(request: pb.DescribeCursorRequest) -> pb.DescribeCursorResponse:
    if request.line < 1 or request.column < 1:
        raise InvalidInputError("lines and columns count from 1", place="line", reason="BAD_CURSOR")
    parsed = _parsed(request.document)
    if parsed.format not in HAVE_POSITIONS:
        cause = f"only xd and Exolve files have a cursor, and this is {parsed.format}"
        raise InvalidInputError(cause, place=request.document.filename, reason="UNSUPPORTED")
    crossword = parsed.puzzles[0].crossword if parsed.puzzles else Crossword()
    response = pb.DescribeCursorResponse()
    for position in parsed.positions:
        if not position.line <= request.line <= position.end_line:
            continue
        if position.kind == "section":
            response.section = str(position.key)
            continue
        is_on = position.kind != "cell" or position.column <= request.column < position.end_column
        if is_on and (message := _position(position, crossword)):
            response.position.CopyFrom(message)
            _add_related(response, position, crossword)
    return response


def _add_related(
    response: pb.DescribeCursorResponse, position: Position, crossword: Crossword
) -> None:
    if isinstance(position.key, tuple):
        clue = crossword.clue_lists[position.key[0]].clues[position.key[1]]
        response.clues.append(response.position.clue)
        response.cells.extend(
            _cell_address(crossword, cell) for cell in clue_cells(crossword, clue)
        )
    elif isinstance(position.key, int):
        response.cells.append(response.position.cell)
        for list_index, clue_list in enumerate(crossword.clue_lists):
            for index, clue in enumerate(clue_list.clues):
                if position.key in clue_cells(crossword, clue):
                    response.clues.append(_clue_address(crossword, list_index, index))


def diff(request: pb.DiffRequest) -> pb.DiffResponse:
    befores, afters = (normal_puzzles(source)[1] for source in (request.before, request.after))
    response = pb.DiffResponse()
    if len(befores) != len(afters):
        response.differences.add(
            feature="puzzles", place="file", before=str(len(befores)), after=str(len(afters))
        )
    for number, pair in enumerate(zip(befores, afters, strict=False), 1):
        for feature, place, before, after in differences(*map(without_fillers, pair)):
            place = f"puzzle {number}, {place}" if number > 1 else place
            response.differences.add(feature=feature, place=place, before=before, after=after)
    return response
