"""Crossword Compiler's XML, bare or zipped."""

from gridwork.formats.format import Format
from gridwork.formats.jpz.read import looks_like_jpz, read_jpz
from gridwork.formats.jpz.write import write_jpz, write_zipped_jpz

JPZ = Format(
    name="jpz",
    title="Crossword Compiler XML",
    extensions=(".jpz", ".xml"),
    media_type="application/xml",
    sniff=looks_like_jpz,
    read=read_jpz,
    write=write_jpz,
)

ZIPPED_JPZ = Format(
    name="jpz-zip",
    title="Crossword Compiler XML, zipped",
    extensions=(".jpz",),
    media_type="application/zip",
    read=read_jpz,
    write=write_zipped_jpz,
)
