"""xd, as its specification has it and as xd-crossword-tools extends it."""

from functools import partial

from gridwork.formats.format import Format
from gridwork.formats.xd.read import read_xd, read_xd_apart
from gridwork.formats.xd.sections import looks_like_xd
from gridwork.formats.xd.write import write_xd

XD = Format(
    name="xd",
    title="xd",
    extensions=(".xd",),
    sniff=looks_like_xd,
    read=read_xd,
    read_apart=read_xd_apart,
    write=write_xd,
    has_plain_text=True,
)

STRICT_XD = Format(
    name="xd-strict",
    title="xd, with no extensions",
    extensions=(".xd",),
    read=read_xd,
    read_apart=read_xd_apart,
    write=partial(write_xd, strict=True),
    has_plain_text=True,
)
