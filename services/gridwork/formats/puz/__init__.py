"""Across Lite's binary format."""

from dataclasses import replace
from functools import partial

from gridwork.formats.format import Format
from gridwork.formats.placeholders import ACROSS_LITE_FILLERS
from gridwork.formats.puz.read import looks_like_puz, read_puz
from gridwork.formats.puz.write import write_puz

PUZ = Format(
    name="puz",
    title="Across Lite binary",
    extensions=(".puz",),
    media_type="application/x-crossword",
    sniff=looks_like_puz,
    read=read_puz,
    write=write_puz,
    encoding="",
    fillers=ACROSS_LITE_FILLERS,
    has_plain_text=True,
    holds_scramble=True,
)

OLD_PUZ = replace(
    PUZ,
    name="puz-1.3",
    title="Across Lite binary, for old apps",
    sniff=None,
    write=partial(write_puz, for_old_apps=True),
)
