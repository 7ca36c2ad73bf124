from google.protobuf.descriptor import FieldDescriptor

from gridwork.library.view import DISPLAY_SETTINGS, player_view
from gridwork.puzzle.text import rich_text
from gridwork.v1.crossword_pb2 import Cell
from gridwork.v1.puzzle_pb2 import Puzzle
from gridwork.v1.text_pb2 import RichText, Span
from tests.support.puzzles import crossword

# The only texts of the schema that a player may see. Everything else that can hold text is secret.
PUBLIC = {
    "Metadata": "title author editor publisher copyright date id language preamble postscript "
    "credits difficulty url",
    "Cell": "label prefilled background foreground marks image_url",
    "Entry": "label",
    "ClueList": "title",
    "Clue": "label text enumeration printed_label hints placeholder fillers",
    "Question": "text enumeration hints",
    "LogicPuzzle": "genre parameters clues",
}
CONTAINERS = {"metadata", "crossword", "logic", "grid", "cells", "entries", "clue_lists", "clues"}
CONTAINERS |= {"questions"}


def fill_with_texts(message, public, depth=0):
    """Writes `public` or SECRET into every text field that the message can have."""
    for field in message.DESCRIPTOR.fields:
        own = PUBLIC.get(message.DESCRIPTOR.name)
        is_public = public and field.name != "extensions"
        if own is not None or message.DESCRIPTOR.name in ("Puzzle", "Crossword", "Grid"):
            is_public &= field.name in CONTAINERS or field.name in (own or "").split()
        text, value = (
            "public" if is_public else f"SECRET {field.full_name}",
            getattr(message, field.name),
        )
        if field.containing_oneof and not message.HasField(field.name):
            continue
        if field.message_type and field.message_type.GetOptions().map_entry:
            value["key"] = text
        elif field.type == FieldDescriptor.TYPE_STRING:
            value.append(text) if field.is_repeated else setattr(message, field.name, text)
        elif field.message_type and depth < 9:
            for child in (value or [value.add()]) if field.is_repeated else [value]:
                fill_with_texts(child, is_public, depth + 1)


def test_no_text_outside_the_allow_list_reaches_a_player():
    for puzzle in (crossword(), Puzzle(logic={"width": 1})):
        fill_with_texts(puzzle, public=True)
        shown = str(player_view(puzzle))
        assert str(puzzle).count("SECRET") > 5
        assert "SECRET" not in shown
        assert shown.count('"public"') == str(puzzle).count('"public"')


def test_ninas_and_the_scramble_are_hidden():
    puzzle = crossword()
    puzzle.crossword.ninas.add(cells=[0, 2])
    puzzle.crossword.scramble.checksum = 7
    assert player_view(puzzle) == player_view(crossword())


def test_two_diagramless_grids_look_the_same_wherever_their_blocks_are():
    views = []
    for rows in (("CAT", "A#O", "BOW"), ("AB#", "CD#", "###")):
        puzzle = crossword(rows, "wxyz")
        for cell in puzzle.crossword.grid.cells:
            cell.diagramless = True
        views.append(player_view(puzzle).crossword)
    assert views[0].grid == views[1].grid
    assert all(cell == Cell(diagramless=True) for cell in views[0].grid.cells)
    assert not any(entry.cells for entry in views[0].entries)
    assert not any(clue.entries for each in views[0].clue_lists for clue in each.clues)


def test_a_clue_keeps_its_words_and_hides_its_definition_placement_and_secret_enumeration():
    puzzle = crossword()
    clue = puzzle.crossword.clue_lists[0].clues[0]
    spans = [Span(text="Act badly, "), Span(style=Span.STYLE_DEFINITION, text="pet")]
    clue.text.CopyFrom(RichText(spans=spans))
    clue.placement_hidden, clue.enumeration, clue.enumeration_hidden = True, "3", True
    shown = player_view(puzzle).crossword.clue_lists[0].clues[0]
    assert (shown.text, list(shown.entries), shown.enumeration) == (
        rich_text("Act badly, pet"),
        [],
        "",
    )


def test_display_settings_are_the_only_extensions_that_are_shown():
    puzzle = crossword()
    puzzle.extensions.update(dict.fromkeys([*DISPLAY_SETTINGS, "exolve:maker", "xd:section"], "x"))
    assert set(player_view(puzzle).extensions) == DISPLAY_SETTINGS
