"""Random crosswords, with the text that is most likely to break a writer."""

from hypothesis import strategies as st

from gridwork.puzzle.normal_form import normalise
from gridwork.puzzle.numbering import number_grid
from gridwork.puzzle.text import rich_text
from gridwork.v1 import crossword_pb2 as pb
from gridwork.v1.puzzle_pb2 import Puzzle
from gridwork.v1.text_pb2 import RichText, Span

AWKWARD = [
    *(
        "word",
        "Two words",
        " ",
        "é",
        "Ω",
        "日本",
        "😀",
        "&",
        "&amp;",
        "R&B",
        "<",
        "<b>",
        "</i>",
        '"',
        "'",
    ),
    *(
        "</script>",
        "<!--",
        "-->",
        "]]>",
        "## Grid",
        "#",
        " # ",
        " ~ ",
        "~{",
        "}~",
        "{*",
        "*}",
        "*a*",
    ),
    *(
        "/b/",
        "\\",
        "`",
        "${x}",
        "(3)",
        "(1999)",
        "(two words)",
        "[]",
        "[x]",
        "_",
        "___",
        "*",
        ",",
        ".",
    ),
    *("exolve-end", "Hint:", "---", "<DOWN>", "%41", "+", "=", "^Hint:", "1", "and 2", "N/A", "\n"),
]
texts = st.lists(st.sampled_from(AWKWARD), min_size=1, max_size=4).map("".join)
_STYLES = [Span.STYLE_BOLD, Span.STYLE_ITALIC, Span.STYLE_SUPERSCRIPT, Span.STYLE_DEFINITION, 0, 0]
_spans = st.one_of(
    st.builds(Span, text=texts, style=st.sampled_from(_STYLES)),
    st.builds(
        Span, text=texts, style=st.just(Span.STYLE_LINK), url=st.just("https://example.com/?a&b")
    ),
)
styled_texts = st.builds(RichText, spans=st.lists(_spans, min_size=1, max_size=3))


def _rarely(values, otherwise=None):
    return st.integers(0, 7).flatmap(lambda roll: values if roll == 7 else st.just(otherwise))


_ordinary_cells = st.one_of(
    st.builds(pb.Cell, solution=st.sampled_from("ABC")),
    st.builds(pb.Cell, solution=st.sampled_from(["Z", "STAR", "Ø", "7"]), circled=st.booleans()),
    st.builds(pb.Cell, solution=st.just("E"), kind=_rarely(st.just(pb.Cell.KIND_BLOCK))),
)
_any_cells = st.builds(
    pb.Cell,
    kind=_rarely(st.sampled_from([pb.Cell.KIND_BLOCK, pb.Cell.KIND_VOID])),
    solution=st.sampled_from(["A", "B", "C", "", "STAR", "0", "#", ".", "&", "से", "Ж", "-"]),
    circled=_rarely(st.just(True)),
    shaded=_rarely(st.just(True)),
    bar_right=_rarely(st.just(True)),
    bar_below=_rarely(st.just(True)),
    alternatives=_rarely(st.just(["X"])),
    background=_rarely(st.just({"light": "#ffcc00"})),
)


@st.composite
def crosswords(draw, *, ordinary):
    """An ordinary one has blocks, rebuses, circles, plain text, and a clue for each light."""
    width, height = draw(st.integers(2, 4)), draw(st.integers(2, 3))
    size = width * height
    puzzle = Puzzle()
    crossword, grid = puzzle.crossword, puzzle.crossword.grid
    grid.width, grid.height = width, height
    cells = st.lists(
        _ordinary_cells if ordinary else _any_cells, min_size=size - 2, max_size=size - 2
    )
    grid.cells.extend([pb.Cell(solution="S"), pb.Cell(solution="O")])
    grid.cells.extend(pb.Cell(kind=cell.kind) if cell.kind else cell for cell in draw(cells))
    crossword.entries.extend(number_grid(grid))
    puzzle.metadata.title, puzzle.metadata.author = draw(texts), draw(texts)
    puzzle.metadata.editor = draw(_rarely(texts, ""))
    puzzle.metadata.date = draw(st.sampled_from(["", "2024-05-01"]))
    wording = texts.map(rich_text) if ordinary else styled_texts
    puzzle.metadata.preamble.CopyFrom(draw(wording))
    for direction in (pb.DIRECTION_ACROSS, pb.DIRECTION_DOWN):
        clue_list = crossword.clue_lists.add(direction=direction)
        for index, entry in enumerate(crossword.entries):
            if entry.direction == direction and (ordinary or not draw(_rarely(st.just(True)))):
                clue = clue_list.clues.add(label=entry.label, entries=[index], text=draw(wording))
                clue.enumeration = draw(st.sampled_from(["", str(len(entry.cells))]))
                if not ordinary:
                    _elaborate(draw, crossword, clue)
    if not ordinary:
        _add_extras(draw, puzzle)
    normalise(puzzle)
    return puzzle


def _elaborate(draw, crossword, clue):
    clue.enumeration_hidden = bool(draw(_rarely(st.just(True))))
    clue.hints.extend(draw(_rarely(st.lists(texts.map(rich_text), max_size=2), [])))
    clue.annotation.CopyFrom(draw(_rarely(styled_texts, RichText())))
    linked = draw(_rarely(st.integers(0, len(crossword.entries) - 1)))
    if linked is not None and linked not in clue.entries:
        clue.entries.append(linked)


def _add_extras(draw, puzzle):
    crossword = puzzle.crossword
    indexes = st.lists(st.integers(0, 1), min_size=1, unique=True)
    if cells := draw(_rarely(indexes)):
        crossword.ninas.add(cells=cells)
    if text := draw(_rarely(styled_texts)):
        crossword.questions.add(text=text, answer=draw(texts))
    if cells := draw(_rarely(indexes)):
        crossword.entries.add(cells=cells[::-1], label="Z")
        scattered = crossword.clue_lists.add(title=draw(texts)).clues
        scattered.add(label="Z", entries=[len(crossword.entries) - 1], text=draw(styled_texts))
    puzzle.progress.elapsed_seconds = draw(_rarely(st.just(90), 0))
