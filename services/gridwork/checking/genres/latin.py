"""Sudoku and the other genres in which cells are filled with numbers or letters."""

from dataclasses import replace

from gridwork.checking.genres.vocabulary import (
    ARROWS,
    BADGE,
    BLACK,
    BLACK_DOT,
    CHECKERBOARD,
    CROSS,
    GREY,
    LETTERS,
    QUANTITY,
    TEXT,
    TINT,
    WHITE_DISC,
    WHITE_DOT,
    digits,
    filling,
    letters,
    numbers,
)
from gridwork.checking.logic.genre import Decoration, Genre, Parameter, Rule, Square, family
from gridwork.checking.logic.symbols import Effect, Symbol
from gridwork.checking.rules.book import ALL_FILLED, KNIGHTS_DIFFER
from gridwork.checking.rules.counting import Within
from gridwork.checking.rules.numbers import (
    DistinctValues,
    EachSymbol,
    EqualSums,
    GreaterThanOutside,
    MarkedEdges,
    Meander,
    NoRepeats,
    OneToSize,
    Pairs,
    PointsAtLargest,
    Products,
    Relation,
    Spaced,
    SpiralOrder,
    UnmarkedEdges,
)
from gridwork.checking.rules.outer import OuterReading, Reading
from gridwork.checking.rules.scopes import (
    BOXES,
    COLUMNS,
    DIAGONALS,
    REGIONS,
    ROWS,
    AroundNodes,
    GrownPatches,
    Patches,
)
from gridwork.checking.rules.selections import EVEN, FILLED, ODD, Holding, Not, OwnPosition, clued
from gridwork.checking.rules.shading import Checkerboards, Connected, NoBlock
from gridwork.puzzle.lattice import BOTTOM, DIAGONAL, KING, LEFT, RIGHT, TOP
from gridwork.v1.genres_pb2 import Glyph

_ALL_SIDES = (TOP, RIGHT, BOTTOM, LEFT)
_DIGITS = filling(digits(), "Fill the grid with the numbers from 1 to {rows}.")
_LATIN_SQUARE = Square(_DIGITS, (digits(),), sides=_ALL_SIDES, equal_sides=True)
_SUDOKU_GRID = replace(_LATIN_SQUARE, decorations=(Decoration.BOXES,))
_CROSSED_SUDOKU = replace(_SUDOKU_GRID, decorations=(Decoration.BOXES, Decoration.DIAGONALS))
_GREY_DIGITS = replace(digits().drawn(TINT, TEXT), name="-", kind="grey", label="grey cell")
_GREY_SUDOKU = replace(_SUDOKU_GRID, clues=(digits(), GREY.named("-"), _GREY_DIGITS))
_GREY = clued("grey")

_ONCE_PER_LINE = (
    Rule("row_symbols", "Each row must hold each symbol exactly once.", EachSymbol(ROWS)),
    Rule("column_symbols", "Each column must hold each symbol exactly once.", EachSymbol(COLUMNS)),
)
_LATIN = (
    ALL_FILLED,
    _ONCE_PER_LINE[0].saying("Each row must hold each number exactly once."),
    _ONCE_PER_LINE[1].saying("Each column must hold each number exactly once."),
)
_SUDOKU = (
    *_LATIN,
    Rule("box_symbols", "Each box must hold each number exactly once.", EachSymbol(BOXES)),
)


def _with_gaps(symbol: Symbol, task: str, parameter: Parameter | None) -> Square:
    answer = filling(symbol, task, gaps=True)
    return Square(
        answer,
        (symbol.that(Effect.GIVEN), CROSS),
        sides=_ALL_SIDES,
        parameter=parameter,
        equal_sides=True,
    )


def _outer(text: str, reading: Reading) -> Rule:
    return Rule("outer_clue", text, OuterReading(reading))


def _sudoku(code: str, name: str, board: Square, *rules: Rule) -> Genre:
    return Genre(f"sudoku_{code}", name, board, (*_SUDOKU, *rules))


_SOME_DIGITS = _with_gaps(
    digits("quantity"), "Put the numbers from 1 to {quantity} in some cells.", QUANTITY
)
_SOME_LETTERS = replace(
    _with_gaps(letters(), "Put the symbols {letters} in some cells.", LETTERS), outer=(letters(),)
)
_FIRST_SYMBOL = _outer(
    "A clue outside the grid must be the first symbol met from its side.", Reading.FIRST_SYMBOL
)
_SKYLINE = _outer(
    "The numbers are the heights of buildings, and taller ones hide lower ones. A clue outside the grid must equal the count of buildings seen from its side.",
    Reading.VISIBLE_COUNT,
)
_TRIANGULAR = (numbers(1, "rows*(rows+1)/2"),)

_REGION_NUMBERS = numbers(1, "largest_region").that(Effect.GIVEN)
_NUMBERED_REGIONS = Square(
    filling(_REGION_NUMBERS, "Put a number in each cell."), (_REGION_NUMBERS,), regions=True
)
_ONE_TO_SIZE = (
    ALL_FILLED,
    Rule(
        "region_numbers",
        "Each region must hold the numbers from 1 to its size, once each.",
        OneToSize(),
    ),
)
_EQUALS_APART = Rule(
    "equal_neighbours",
    "Equal numbers must not touch, even at a corner.",
    Pairs(Relation.DIFFERENT, KING),
)
_WHITE_DOTS = Rule(
    "white_dots",
    "The numbers beside a white dot must differ by 1.",
    MarkedEdges(Relation.CONSECUTIVE, "white"),
)
_STREETS = tuple("34567")
_KINDS = tuple(
    Symbol(name, name, figures)
    for name, figures in {
        "odd": (TEXT._replace(size=0.3, text="1 3 5"),),
        "even": (TEXT._replace(size=0.3, text="2 4 6"),),
        "big": (TEXT._replace(size=0.42, text="≥5"),),
        "small": (TEXT._replace(size=0.42, text="≤4"),),
    }.items()
)

GENRES = family(
    "latin",
    Genre(
        "doubleblock",
        "Doppelblock",
        replace(
            _with_gaps(
                digits("rows-2"),
                "Put the numbers from 1 to {rows-2} in some cells, leaving two cells of each line empty.",
                None,
            ),
            outer=(numbers(0, "(rows-2)*(rows-1)/2"),),
            sides=(RIGHT, BOTTOM),
        ),
        (
            *_LATIN[1:],
            _outer(
                "A clue outside the grid must equal the sum of the numbers between the two empty cells of its line.",
                Reading.SUM_BETWEEN_GAPS,
            ),
        ),
    ),
    Genre("easy_as_abc", "Easy as ABC", _SOME_LETTERS, (*_ONCE_PER_LINE, _FIRST_SYMBOL)),
    Genre(
        "fuzuli",
        "Fuzuli",
        replace(_SOME_DIGITS, parameter=Parameter("quantity", "rows-2")),
        (
            *_LATIN[1:],
            Rule("filled_2x2", "No 2x2 block may be wholly filled with numbers.", NoBlock(FILLED)),
        ),
    ),
    Genre(
        "kropki",
        "Kropki",
        replace(_LATIN_SQUARE, edges=(WHITE_DOT, BLACK_DOT)),
        (
            *_LATIN,
            _WHITE_DOTS,
            Rule(
                "black_dots",
                "Of the numbers beside a black dot, one must be twice the other.",
                MarkedEdges(Relation.DOUBLE, "black"),
            ),
            Rule(
                "missing_dots",
                "Neighbours with no dot between them must not differ by 1, nor may one be twice the other.",
                UnmarkedEdges((Relation.CONSECUTIVE, Relation.DOUBLE)),
            ),
        ),
    ),
    Genre(
        "magic_snail",
        "Magic Snail",
        replace(_SOME_LETTERS, decorations=(Decoration.SPIRAL,)),
        (
            *_ONCE_PER_LINE,
            Rule(
                "spiral_order",
                "Along the spiral from the top left corner, the symbols must come in the order {letters}, over and over.",
                SpiralOrder(),
            ),
            _FIRST_SYMBOL,
        ),
    ),
    Genre(
        "meandering_numbers",
        "Meandering Numbers",
        replace(_NUMBERED_REGIONS, parameter=Parameter("quantity", 6)),
        (
            *_ONE_TO_SIZE,
            _EQUALS_APART,
            Rule("meander", "Within a region, consecutive numbers must share a side.", Meander()),
        ),
    ),
    Genre(
        "product_latin_square",
        "Product Latin Square",
        replace(
            _LATIN_SQUARE,
            clues=(),
            nodes=(numbers(1, 99, WHITE_DISC._replace(size=0.52), TEXT._replace(size=0.26)),),
        ),
        (
            *_LATIN,
            Rule(
                "node_product",
                "A clue on a grid point must equal the product of the four numbers around it.",
                Products(AroundNodes()),
            ),
        ),
    ),
    Genre(
        "ripple_effect",
        "Ripple Effect",
        _NUMBERED_REGIONS,
        (
            *_ONE_TO_SIZE,
            Rule(
                "spacing",
                "Two equal numbers in a row or column must have at least that many cells between them.",
                Spaced(),
            ),
        ),
    ),
    Genre(
        "skyscrapers", "Skyscrapers", replace(_LATIN_SQUARE, outer=(digits(),)), (*_LATIN, _SKYLINE)
    ),
    Genre(
        "skyscrapers_exclusive",
        "Exclusive Skyscrapers",
        replace(_LATIN_SQUARE, outer=(numbers(0, "(rows+1)/2"),)),
        (
            *_LATIN,
            _outer(
                "The numbers are the heights of buildings, and taller ones hide lower ones. A clue outside the grid must equal the count of odd buildings seen from its side, or the count of even ones.",
                Reading.VISIBLE_OF_A_PARITY,
            ),
        ),
    ),
    Genre(
        "skyscrapers_gaps",
        "Skyscrapers with Gaps",
        replace(_SOME_DIGITS, outer=(digits("quantity"),)),
        (*_LATIN[1:], _SKYLINE),
    ),
    Genre(
        "skyscrapers_products",
        "Product Skyscrapers",
        replace(_LATIN_SQUARE, outer=(numbers(1, 99, TEXT._replace(size=0.45)),)),
        (
            *_LATIN,
            _outer(
                "The numbers are the heights of buildings, and taller ones hide lower ones. A clue outside the grid must equal the product of the heights seen from its side.",
                Reading.VISIBLE_PRODUCT,
            ),
        ),
    ),
    Genre(
        "skyscrapers_sums",
        "Sum Skyscrapers",
        replace(_LATIN_SQUARE, outer=_TRIANGULAR),
        (
            *_LATIN,
            _outer(
                "The numbers are the heights of buildings, and taller ones hide lower ones. A clue outside the grid must equal the sum of the heights seen from its side.",
                Reading.VISIBLE_SUM,
            ),
        ),
    ),
    _sudoku(
        "antidiagonal",
        "Antidiagonal Sudoku",
        _CROSSED_SUDOKU,
        Rule(
            "diagonal_values",
            "Each long diagonal must hold exactly three different numbers.",
            DistinctValues(DIAGONALS, 3),
        ),
    ),
    _sudoku("antiknight", "Anti-Knight Sudoku", _SUDOKU_GRID, KNIGHTS_DIFFER),
    _sudoku(
        "battenberg",
        "Battenberg Sudoku",
        replace(_SUDOKU_GRID, nodes=(CHECKERBOARD,)),
        Rule(
            "marked_checkerboard",
            "Around each marked point, odd and even numbers must form a checkerboard.",
            Checkerboards(ODD, marked=True),
        ),
        Rule(
            "unmarked_checkerboard",
            "That checkerboard pattern must not appear at an unmarked point.",
            Checkerboards(ODD, marked=False),
        ),
    ),
    Genre(
        "sudoku_blackout",
        "Blackout Sudoku",
        replace(_SUDOKU_GRID, clues=(digits(), BLACK)),
        (
            ALL_FILLED,
            Rule("row_repeats", "No number may appear twice in a row.", NoRepeats(ROWS)),
            Rule("column_repeats", "No number may appear twice in a column.", NoRepeats(COLUMNS)),
            Rule("box_repeats", "No number may appear twice in a box.", NoRepeats(BOXES)),
        ),
    ),
    _sudoku(
        "citywalk",
        "City Walk Sudoku",
        _SUDOKU_GRID,
        Rule(
            "streets_connected",
            "All cells that hold 3, 4, 5, 6 or 7 must be connected through their sides.",
            Connected(Holding(_STREETS)),
        ),
    ),
    _sudoku("classic", "Classic Sudoku", _SUDOKU_GRID),
    _sudoku(
        "consecutive",
        "Consecutive Sudoku",
        replace(_SUDOKU_GRID, edges=(WHITE_DOT.named("white_dot"),)),
        _WHITE_DOTS,
        Rule(
            "missing_dots",
            "Neighbours with no dot between them must not differ by 1.",
            UnmarkedEdges((Relation.CONSECUTIVE,)),
        ),
    ),
    _sudoku(
        "diagonal",
        "Diagonal Sudoku",
        _CROSSED_SUDOKU,
        Rule(
            "diagonal_symbols",
            "Each long diagonal must hold each number exactly once.",
            EachSymbol(DIAGONALS),
        ),
    ),
    _sudoku(
        "difference",
        "Difference Sudoku",
        replace(_SUDOKU_GRID, edges=(numbers(1, "rows-1", *BADGE, capped=True, prefix="-"),)),
        Rule(
            "edge_difference",
            "A clue between two cells must equal the difference of their numbers.",
            MarkedEdges(Relation.DIFFERENCE),
        ),
    ),
    Genre(
        "sudoku_double",
        "Double Sudoku",
        Square(
            filling(digits("rows/2"), "Fill the grid with the numbers from 1 to {rows/2}."),
            (digits("rows/2"),),
            regions=True,
            equal_sides=True,
        ),
        (
            ALL_FILLED,
            Rule(
                "row_symbols", "Each row must hold each number exactly twice.", EachSymbol(ROWS, 2)
            ),
            Rule(
                "column_symbols",
                "Each column must hold each number exactly twice.",
                EachSymbol(COLUMNS, 2),
            ),
            Rule(
                "region_symbols",
                "Each region must hold each number exactly twice.",
                EachSymbol(REGIONS, 2),
            ),
            Rule(
                "equal_neighbours",
                "Equal numbers must not share a side.",
                Pairs(Relation.DIFFERENT),
            ),
        ),
    ),
    _sudoku(
        "even_odd",
        "Even-Odd Sudoku",
        _GREY_SUDOKU,
        Rule("grey_cells", "Each grey cell must hold an even number.", Within(_GREY, EVEN)),
        Rule("white_cells", "Each white cell must hold an odd number.", Within(Not(_GREY), ODD)),
    ),
    _sudoku(
        "extra_regions",
        "Extra Regions Sudoku",
        _GREY_SUDOKU,
        Rule(
            "region_symbols",
            "Each grey region must hold each number exactly once.",
            EachSymbol(GrownPatches(_GREY)),
        ),
    ),
    _sudoku(
        "fortress",
        "Fortress Sudoku",
        _GREY_SUDOKU,
        Rule(
            "fortress",
            "A grey cell must hold a larger number than each white cell that shares a side with it.",
            GreaterThanOutside(_GREY),
        ),
    ),
    Genre(
        "sudoku_irregular",
        "Irregular Sudoku",
        replace(_LATIN_SQUARE, regions=True),
        (
            *_LATIN,
            Rule(
                "region_symbols",
                "Each region must hold each number exactly once.",
                EachSymbol(REGIONS),
            ),
        ),
    ),
    _sudoku(
        "notouch",
        "No-Touch Sudoku",
        _SUDOKU_GRID,
        replace(_EQUALS_APART, constraint=Pairs(Relation.DIFFERENT, DIAGONAL)),
    ),
    _sudoku(
        "numbered_rooms",
        "Numbered Rooms Sudoku",
        replace(_SUDOKU_GRID, outer=(digits(),)),
        _outer(
            "A clue outside the grid must equal the Xth number from its side, where X is the first.",
            Reading.XTH_DIGIT,
        ),
    ),
    _sudoku(
        "odd",
        "Odd Sudoku",
        _GREY_SUDOKU,
        Rule("grey_cells", "Each grey cell must hold an odd number.", Within(_GREY, ODD)),
    ),
    _sudoku(
        "odd_even_big_small",
        "Odd-Even-Big-Small Sudoku",
        replace(_SUDOKU_GRID, outer=_KINDS),
        _outer(
            "The two numbers nearest to a clue outside the grid must both be of its kind: odd, even, big (5 or more) or small (4 or less).",
            Reading.FIRST_TWO_OF_A_KIND,
        ),
    ),
    _sudoku(
        "pair_sum",
        "Pair Sum Sudoku",
        replace(_SUDOKU_GRID, edges=(numbers(3, "2*rows-1", *BADGE, capped=True, prefix="+"),)),
        Rule(
            "edge_sum",
            "A clue between two cells must equal the sum of their numbers.",
            MarkedEdges(Relation.SUM),
        ),
    ),
    _sudoku(
        "same_sum",
        "Same Sum Sudoku",
        _GREY_SUDOKU,
        Rule(
            "equal_sums",
            "The numbers of every grey area must add up to the same total.",
            EqualSums(Patches(_GREY)),
        ),
    ),
    _sudoku(
        "search_max",
        "Search Max Sudoku",
        replace(
            _SUDOKU_GRID,
            clues=(
                digits(),
                *(
                    arrow.drawn(arrow.figures[0]._replace(size=0.85, tone=Glyph.TONE_SHADE)).that(
                        Effect.OPEN
                    )
                    for arrow in ARROWS[::2]
                ),
            ),
        ),
        Rule(
            "arrow_distance",
            "The number on an arrow must equal the distance to the {rows} that the arrow points at.",
            PointsAtLargest(),
        ),
    ),
    _sudoku(
        "selfjoint",
        "Self-Joint Sudoku",
        replace(_GREY_SUDOKU, fixed_size=(9, 9)),
        Rule(
            "grey_cells",
            "Counting the cells of a box row by row, each grey cell must hold its own position.",
            Within(_GREY, OwnPosition()),
        ),
        Rule(
            "white_cells",
            "No white cell may hold its own position in its box.",
            Within(OwnPosition(), _GREY),
        ),
    ),
    _sudoku(
        "skyscrapers", "Skyscrapers Sudoku", replace(_SUDOKU_GRID, outer=(digits(),)), _SKYLINE
    ),
    _sudoku(
        "square_number",
        "Square Number Sudoku",
        replace(_SUDOKU_GRID, edges=(BLACK_DOT.named("black_circle"),)),
        Rule(
            "black_dots",
            "The digits beside a dot, read rightwards or downwards, must form a two-digit square number.",
            MarkedEdges(Relation.SQUARE),
        ),
        Rule(
            "missing_dots",
            "Neighbours with no dot between them must not form a two-digit square number.",
            UnmarkedEdges((Relation.SQUARE,)),
        ),
    ),
    _sudoku(
        "x_sums",
        "X-Sums Sudoku",
        replace(_SUDOKU_GRID, outer=_TRIANGULAR),
        _outer(
            "A clue outside the grid must equal the sum of the first X numbers from its side, where X is the first.",
            Reading.FIRST_X_SUM,
        ),
    ),
    Genre("suguru", "Suguru", _NUMBERED_REGIONS, (*_ONE_TO_SIZE, _EQUALS_APART)),
    Genre(
        "top_heavy",
        "Top-Heavy Number Place",
        _SOME_DIGITS,
        (
            *_LATIN[1:],
            Rule(
                "top_heavy",
                "A number directly above another must be the larger.",
                Pairs(Relation.GREATER, ((0, 1),)),
            ),
        ),
    ),
)
