"""Genres in which a loop is drawn, through the cells or along their sides."""

from dataclasses import replace

from gridwork.checking.genres.vocabulary import (
    ARROWS,
    BADGE,
    BLACK,
    BLACK_CIRCLE,
    BLACK_DOT,
    BLACK_TONE,
    CHECKERBOARD,
    CIRCLES,
    CROSS,
    FENCE,
    GREY,
    LOOP,
    NODE_NOTES,
    PIECES,
    SHADED_CELL,
    SUGGESTED_LETTERS,
    TEXT,
    TINT,
    WHITE_CIRCLE,
    counts,
    letters,
    linking,
    numbers,
    region_numbers,
    with_note,
)
from gridwork.checking.logic.genre import Genre, Hex, Note, Outline, Rule, Square, family
from gridwork.checking.logic.symbols import Effect, Figure, Symbol
from gridwork.checking.rules.area_shapes import Inventory
from gridwork.checking.rules.area_sizes import AreaSize
from gridwork.checking.rules.areas import GroupsOf
from gridwork.checking.rules.book import dominoes, region_counts, shaded_apart
from gridwork.checking.rules.counting import Count, Sees, Within
from gridwork.checking.rules.fences import CornersInside, CornersTurned, Sides, SidesDrawn
from gridwork.checking.rules.loops import (
    BetweenClues,
    BorderCrossings,
    CrossesDots,
    Degree,
    DotsJoinAlike,
    LongestVisit,
    NumbersInOrder,
    OneLoop,
    Passes,
    PassesNextTo,
    Stretch,
    VisitsOneColour,
)
from gridwork.checking.rules.scopes import REGIONS, WHOLE_BOARD, Around
from gridwork.checking.rules.segments import (
    DotsAreMiddles,
    OneLabelPerRing,
    OneRingPerLabel,
    OnlyRings,
    OuterSegment,
    Rings,
    RingsAroundNodes,
    RingShape,
)
from gridwork.checking.rules.selections import (
    CLUED,
    EVERYWHERE,
    NUMBERED,
    UNVISITED,
    VISITED,
    Both,
    Enclosed,
    Not,
    clued,
)
from gridwork.checking.rules.shading import Apart
from gridwork.checking.rules.strands import Passage, Strands
from gridwork.puzzle.lattice import CELL, KING, RIGHT
from gridwork.v1.genres_pb2 import Glyph

_BLOCKED = BLACK.that(Effect.BARRED)
_WHITE, _BLACK, _GREY = clued("white_circle"), clued("black_circle"), clued("grey")
_LINK_COUNTS = (numbers(0, "size-1"),)

_NO_BRANCHES = Rule("line_degree", "The line must not end, branch or cross itself.", Degree((2,)))
_ONE_LOOP = (_NO_BRANCHES, Rule("one_loop", "There must be exactly one loop.", OneLoop()))
_EVERY_CELL = Rule("visits_all", "The loop must visit every cell.", Within(EVERYWHERE, VISITED))
_FULL_LOOP = (*_ONE_LOOP, _EVERY_CELL)
_EVERY_CIRCLE = Rule("visits_clues", "The loop must visit every circle.", Within(CLUED, VISITED))
_AVOIDS_CLUES = Rule(
    "avoids_clues", "The loop must not enter a cell that has a clue.", Within(CLUED, UNVISITED)
)
_AVOIDS_BLACK = Rule(
    "avoids_clues", "No line may enter a black cell.", Within(clued("black"), UNVISITED)
)
_EVERY_WHITE_CELL = Rule(
    "visits_all",
    "Every cell that is not black must be visited.",
    Within(Not(clued("black")), VISITED),
)

_NUMBERED_FENCE = Square(FENCE, (counts(4),))
_SIDES = Rule(
    "sides_drawn", "A number must equal the count of its cell's sides that are drawn.", SidesDrawn()
)
_PENS = GroupsOf(Enclosed())

_RECTANGLES = linking("Draw rectangles through the centres of cells.")
_RING_DEGREE = Rule("line_degree", "Lines may cross, but must not end or branch.", Degree((2, 4)))
_ONLY_RINGS = Rule(
    "rectangles",
    "Every line must be a rectangle, and no two may share a side or a corner.",
    OnlyRings(),
)
_RING_RING = (_RING_DEGREE, _ONLY_RINGS, _AVOIDS_BLACK, _EVERY_WHITE_CELL)
_TOUCHING, _CROSSING = clued("battenberg"), clued("+")
_TRACKS = Strands(crossings=_CROSSING)

_SKIPPED = Both(UNVISITED, Not(CLUED))
_YAJILIN_TASK = (
    "Draw a loop through the centres of cells. The empty cells that it misses are shaded."
)
_YAJILIN = with_note(
    replace(linking(_YAJILIN_TASK), implies=_SKIPPED),
    Note(CELL, (SHADED_CELL.named("shaded"), CROSS)),
)
_GREY_BLOCK = GREY.that(Effect.BARRED)


def _counting_arrow(arrow: Symbol) -> Symbol:
    figure, upright = arrow.figures[0], arrow.name[-1] in "ud"
    figures = (
        TINT,
        TEXT._replace(size=0.52, x=-0.1 * upright, y=0.12 * (not upright)),
        figure._replace(size=0.55, x=0.28 * upright, y=-0.28 * (not upright)),
    )
    return replace(
        arrow, name=arrow.name[-1], figures=figures, numbers=(0, 5), effect=Effect.BARRED
    )


_ARROW_BOARD = Square(_YAJILIN, (_GREY_BLOCK, *map(_counting_arrow, ARROWS[::2])))
_ARROW_COUNTS = Rule(
    "sight",
    "The number at an arrow must equal the count of shaded cells in that direction.",
    Sees(_SKIPPED, None),
)

GENRES = family(
    "loop",
    Genre(
        "alternate_loop",
        "Alternate Loop",
        Square(LOOP, CIRCLES),
        (
            *_FULL_LOOP,
            Rule(
                "alternation",
                "Along the loop, black and white circles must alternate.",
                BetweenClues(Stretch.KINDS_DIFFER),
            ),
        ),
    ),
    Genre(
        "country_road",
        "Country Road",
        Square(LOOP, (region_numbers(1, 99),), regions=True),
        (
            *_ONE_LOOP,
            Rule(
                "region_visits",
                "The loop must enter and leave each region exactly once.",
                BorderCrossings(2),
            ),
            Rule(
                "region_count",
                "A number must equal the count of visited cells in its region.",
                Count(VISITED, REGIONS),
            ),
            Rule(
                "missed_pair",
                "Of two cells that share a side across a border, at least one must be visited.",
                Apart(UNVISITED, only_across_regions=True),
            ),
        ),
    ),
    Genre(
        "double_back",
        "Double Back",
        Square(LOOP, regions=True),
        (
            *_FULL_LOOP,
            Rule(
                "region_visits",
                "The loop must enter and leave each region exactly twice.",
                BorderCrossings(4),
            ),
        ),
    ),
    Genre(
        "every_second_straight",
        "Every Second Straight",
        Square(LOOP, (WHITE_CIRCLE,)),
        (
            *_FULL_LOOP,
            Rule(
                "goes_straight",
                "The loop must go straight through every circle.",
                Passes(CLUED, Passage.STRAIGHT, if_visited=True),
            ),
            Rule(
                "alternation",
                "Between one circle and the next, the loop must go straight in exactly one cell.",
                BetweenClues(Stretch.ONE_STRAIGHT),
            ),
        ),
    ),
    Genre(
        "every_second_turn",
        "Every Second Turn",
        Square(LOOP, (WHITE_CIRCLE,)),
        (
            *_FULL_LOOP,
            Rule(
                "turns",
                "The loop must turn in every circle.",
                Passes(CLUED, Passage.TURN, if_visited=True),
            ),
            Rule(
                "alternation",
                "Between one circle and the next, the loop must turn exactly once.",
                BetweenClues(Stretch.ONE_TURN),
            ),
        ),
    ),
    Genre(
        "expressway",
        "Expressway",
        Square(LOOP, (GREY,), regions=True),
        (
            *_ONE_LOOP,
            Rule(
                "region_visits",
                "The loop must visit every region.",
                Count(VISITED, REGIONS, 1, at_least=True),
            ),
            Rule(
                "one_colour",
                "In each region, the loop must visit either all the grey cells or all the white ones, and no others.",
                VisitsOneColour(_GREY),
            ),
        ),
    ),
    Genre("fence", "Slitherlink", _NUMBERED_FENCE, (*_ONE_LOOP, _SIDES)),
    Genre(
        "fence_even_odd",
        "Even-Odd Slitherlink",
        Square(FENCE, (GREY,)),
        (
            *_ONE_LOOP,
            Rule(
                "grey_cells",
                "Each grey cell must have an even number of its sides drawn, which may be none.",
                SidesDrawn(Sides.EVEN, _GREY),
            ),
            Rule(
                "white_cells",
                "Each white cell must have an odd number of its sides drawn.",
                SidesDrawn(Sides.ODD, Not(_GREY)),
            ),
        ),
    ),
    Genre(
        "fence_knapp_daneben",
        "Off-by-One Slitherlink",
        _NUMBERED_FENCE,
        (
            *_ONE_LOOP,
            Rule(
                "sides_drawn",
                "A number must be one more or one less than the count of its cell's sides that are drawn.",
                SidesDrawn(Sides.OFF_BY_ONE),
            ),
        ),
    ),
    Genre(
        "fence_pentomino",
        "Pentomino Slitherlink",
        Square(
            replace(FENCE, task="Draw the outlines of the pieces along the sides of the cells."),
            (counts(4),),
            parameter=PIECES,
        ),
        (
            _NO_BRANCHES.saying(
                "The outlines must be closed, and must not touch, even at a corner."
            ),
            Rule("piece_size", "Each outline must enclose five cells.", AreaSize(_PENS, 5)),
            Rule(
                "inventory",
                "The pieces must be exactly {letters}. They may be turned and mirrored.",
                Inventory(_PENS),
            ),
            _SIDES,
        ),
    ),
    Genre(
        "fence_turning",
        "Turning Fences",
        Square(with_note(FENCE, NODE_NOTES), (counts(4),)),
        (
            *_ONE_LOOP,
            Rule(
                "corner_turns",
                "A number must equal the count of its cell's corners at which the loop turns.",
                CornersTurned(),
            ),
        ),
    ),
    Genre("hexa_fence", "Hexagonal Slitherlink", Hex(FENCE, (counts(6),)), (*_ONE_LOOP, _SIDES)),
    Genre(
        "inturnal",
        "Inturnal",
        Square(with_note(LOOP, NODE_NOTES), (counts(4).that(Effect.OPEN),)),
        (
            *_ONE_LOOP,
            Rule(
                "corners_inside",
                "A number must equal the count of its cell's corners that are inside the loop.",
                CornersInside(),
            ),
        ),
    ),
    Genre(
        "kuroshiro",
        "Kuroshiro",
        Square(LOOP, CIRCLES),
        (
            *_ONE_LOOP,
            _EVERY_CIRCLE,
            Rule(
                "alike_circles",
                "Between successive circles of one colour, the loop must not turn.",
                BetweenClues(Stretch.NO_TURN_IF_ALIKE),
            ),
            Rule(
                "unlike_circles",
                "Between successive circles of different colours, the loop must turn exactly once.",
                BetweenClues(Stretch.ONE_TURN_IF_UNLIKE),
            ),
        ),
    ),
    Genre(
        "loop_bounds",
        "Loop Bounds",
        Square(LOOP, (numbers(0, 99).that(Effect.OPEN),)),
        (
            *_FULL_LOOP,
            Rule(
                "length_between",
                "The count of steps from one number to the next along the loop must lie strictly between the two numbers.",
                BetweenClues(Stretch.LENGTH_BETWEEN),
            ),
        ),
    ),
    Genre(
        "loop_minesweeper",
        "Minesweeper Loop",
        Square(LOOP, (counts(8).that(Effect.BARRED),)),
        (
            *_ONE_LOOP,
            _AVOIDS_CLUES,
            Rule(
                "count_around",
                "A number must equal the count of visited cells among the eight around it.",
                Count(VISITED, Around(KING)),
            ),
        ),
    ),
    Genre(
        "masyu",
        "Masyu",
        Square(LOOP, CIRCLES),
        (
            *_ONE_LOOP,
            _EVERY_CIRCLE,
            Rule(
                "goes_straight",
                "The loop must go straight through every white circle.",
                Passes(_WHITE, Passage.STRAIGHT, if_visited=True),
            ),
            Rule(
                "beside_white",
                "The loop must turn just before or just after each white circle, or both.",
                PassesNextTo(_WHITE, Passage.TURN, 1),
            ),
            Rule(
                "turns",
                "The loop must turn in every black circle.",
                Passes(_BLACK, Passage.TURN, if_visited=True),
            ),
            Rule(
                "beside_black",
                "The loop must go straight just before and just after each black circle.",
                PassesNextTo(_BLACK, Passage.STRAIGHT, 2),
            ),
        ),
    ),
    Genre(
        "maxi_loop",
        "Maxi Loop",
        Square(LOOP, (region_numbers(1, 99),), regions=True),
        (
            *_FULL_LOOP,
            Rule(
                "longest_visit",
                "A number must equal the count of cells in the loop's longest single visit to its region.",
                LongestVisit(),
            ),
        ),
    ),
    Genre(
        "mid_loop",
        "Mid-Loop",
        Square(LOOP, (BLACK_DOT.named("small_circle"),), edges=(BLACK_DOT.named("black_circle"),)),
        (
            *_ONE_LOOP,
            Rule(
                "goes_straight",
                "The loop must go straight through every dot in a cell.",
                Passes(CLUED, Passage.STRAIGHT),
            ),
            Rule("crosses_dots", "The loop must cross every side that has a dot.", CrossesDots()),
            Rule(
                "middles",
                "Each dot must be the exact middle of a straight stretch of the loop.",
                DotsAreMiddles(),
            ),
        ),
    ),
    Genre(
        "polygraph",
        "Polygraph",
        _NUMBERED_FENCE,
        (
            *_ONE_LOOP,
            Rule(
                "sides_drawn",
                "A number inside the loop must count its cell's sides that are drawn, and a number outside it those that are not.",
                SidesDrawn(Sides.REVERSED_OUTSIDE),
            ),
        ),
    ),
    Genre(
        "railroad",
        "Railroad",
        Square(
            LOOP,
            (
                Symbol(
                    "+",
                    "crossing",
                    (Figure(Glyph.SHAPE_CROSS, 0.6, BLACK_TONE, angle=45),),
                    Effect.OPEN,
                ),
                numbers(1, 15).that(Effect.OPEN),
            ),
        ),
        (
            Rule(
                "line_degree",
                "The line must not end or branch, and may cross itself only at a plus sign.",
                Degree((0, 2), Not(_CROSSING)),
            ),
            Rule(
                "crossings",
                "The loop must cross itself at every plus sign.",
                Degree((4,), _CROSSING),
            ),
            Rule("one_loop", "There must be exactly one loop.", OneLoop(_TRACKS)),
            _EVERY_CELL,
            Rule(
                "goes_straight",
                "The loop must go straight through every number.",
                Passes(NUMBERED, Passage.STRAIGHT, if_visited=True),
            ),
            Rule(
                "number_order",
                "The line must pass the numbers in order: 1, 2, 3 and so on.",
                NumbersInOrder(_TRACKS, cyclic=True),
            ),
        ),
    ),
    Genre("ring_ring", "Ring-Ring", Square(_RECTANGLES, (_BLOCKED,)), _RING_RING),
    Genre(
        "ring_ring_battenberg",
        "Battenberg Ring-Ring",
        Square(_RECTANGLES, (CHECKERBOARD, _BLOCKED)),
        (
            _RING_DEGREE,
            Rule(
                "rectangles",
                "Every line must be a rectangle. No two may share a side, or a corner in an unmarked cell.",
                OnlyRings(Rings(_TOUCHING)),
            ),
            _AVOIDS_BLACK,
            _EVERY_WHITE_CELL,
            Rule(
                "touching_corners",
                "Two rectangles must meet corner to corner in each marked cell.",
                Degree((4,), _TOUCHING),
            ),
        ),
    ),
    Genre(
        "ring_ring_empty",
        "Ring-Ring with One Empty Cell",
        Square(_RECTANGLES, (_BLOCKED,)),
        (
            _RING_DEGREE,
            replace(_ONLY_RINGS, constraint=OnlyRings(spare_cells=1)),
            _AVOIDS_BLACK,
            Rule(
                "one_missed",
                "Exactly one white cell must be left without a line.",
                Count(_SKIPPED, WHOLE_BOARD, 1),
            ),
        ),
    ),
    Genre(
        "ring_ring_max",
        "Ring-Ring Max",
        Square(_RECTANGLES, (_BLOCKED,), _LINK_COUNTS),
        (
            *_RING_RING,
            Rule(
                "outer_segment",
                "A number outside the grid must equal the length, in steps, of the longest side that lies along its row or column.",
                OuterSegment(longest=True),
            ),
        ),
    ),
    Genre(
        "ring_ring_nested",
        "Nested Ring-Ring",
        Square(
            _RECTANGLES, (_BLOCKED,), nodes=(numbers(0, "size/2", *BADGE),), outline=Outline.LEGAL
        ),
        (
            *_RING_RING,
            Rule(
                "node_count",
                "A number must equal the count of rectangles that have it inside them.",
                RingsAroundNodes(),
            ),
        ),
    ),
    Genre(
        "ring_ring_numbered",
        "Numbered Ring-Ring",
        Square(
            _RECTANGLES,
            (_BLOCKED, letters(listed=False).that(Effect.OPEN)),
            parameter=SUGGESTED_LETTERS,
        ),
        (
            *_RING_RING,
            Rule(
                "label_crossing",
                "Rectangles must not cross in a labelled cell.",
                Degree((0, 1, 2), clued("letter")),
            ),
            Rule(
                "label_split",
                "All cells with the same label must lie on one rectangle.",
                OneRingPerLabel(),
            ),
            Rule(
                "labels_mixed",
                "No rectangle may pass through two different labels.",
                OneLabelPerRing(),
            ),
        ),
    ),
    Genre(
        "ring_ring_square_rectangle",
        "Ring-Ring: Squares and Rectangles",
        Square(_RECTANGLES, (_BLOCKED, WHITE_CIRCLE, BLACK_CIRCLE)),
        (
            *_RING_RING,
            Rule(
                "turns",
                "Each circle must be at a corner of a rectangle.",
                Passes(clued("white_circle", "black_circle"), Passage.TURN, if_visited=True),
            ),
            Rule(
                "white_shape",
                "A rectangle with a white circle must not be a square.",
                RingShape(_WHITE, square=False),
            ),
            Rule(
                "black_shape",
                "A rectangle with a black circle must be a square.",
                RingShape(_BLACK, square=True),
            ),
        ),
    ),
    Genre(
        "russian_loop",
        "Russian Loop",
        Square(LOOP, edges=(BLACK_DOT.named("dot"),), edge_sides=(RIGHT,)),
        (
            *_FULL_LOOP,
            Rule(
                "dotted_pairs",
                "In the two cells beside a dot, the loop must turn in both or go straight in both.",
                DotsJoinAlike(dotted=True),
            ),
            Rule(
                "missing_dots",
                "Of two neighbours in a row with no dot between them, the loop must turn in exactly one.",
                DotsJoinAlike(dotted=False),
            ),
        ),
    ),
    Genre(
        "shortest_segment",
        "Shortest Segment",
        Square(LOOP, outer=_LINK_COUNTS),
        (
            *_FULL_LOOP,
            Rule(
                "outer_segment",
                "A number outside the grid must equal the length, in steps, of the shortest straight stretch along its row or column; 0 means that there is none.",
                OuterSegment(longest=False),
            ),
        ),
    ),
    Genre(
        "simple_loop",
        "Simple Loop",
        Square(LOOP, (_BLOCKED,)),
        (*_ONE_LOOP, _AVOIDS_BLACK, _EVERY_WHITE_CELL),
    ),
    Genre(
        "yajilin",
        "Yajilin",
        _ARROW_BOARD,
        (*_ONE_LOOP, _AVOIDS_CLUES, shaded_apart(_SKIPPED), _ARROW_COUNTS),
    ),
    Genre(
        "yajilin_domino",
        "Domino Yajilin",
        _ARROW_BOARD,
        (*_ONE_LOOP, _AVOIDS_CLUES, dominoes(_SKIPPED), _ARROW_COUNTS),
    ),
    Genre(
        "yajilin_liar",
        "Liar Yajilin",
        _ARROW_BOARD,
        (
            *_ONE_LOOP,
            _AVOIDS_CLUES,
            shaded_apart(_SKIPPED),
            Rule(
                "sight",
                "The number at an arrow must differ from the count of shaded cells in that direction.",
                Sees(_SKIPPED, None, lying=True),
            ),
        ),
    ),
    Genre(
        "yajilin_regional",
        "Regional Yajilin",
        Square(
            replace(
                _YAJILIN,
                task="Draw a loop through the centres of cells. All the cells that it misses are shaded.",
                implies=UNVISITED,
            ),
            (region_numbers(0, 20),),
            regions=True,
        ),
        (
            *_ONE_LOOP,
            shaded_apart(UNVISITED),
            region_counts(UNVISITED),
        ),
    ),
    Genre(
        "yajilin_sum",
        "Sum Yajilin",
        Square(_YAJILIN, (_GREY_BLOCK, numbers(0, 15, TINT, TEXT).that(Effect.BARRED))),
        (
            *_ONE_LOOP,
            _AVOIDS_CLUES,
            shaded_apart(_SKIPPED),
            Rule(
                "sight",
                "A number must equal the count of shaded cells in its whole row and column.",
                Sees(_SKIPPED),
            ),
        ),
    ),
)
