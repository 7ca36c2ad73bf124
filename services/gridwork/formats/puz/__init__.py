"""Across Lite's binary format."""

from gridwork.formats.format import Format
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
    holds_scramble=True,
)
