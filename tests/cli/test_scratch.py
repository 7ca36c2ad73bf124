from contextlib import closing
from unittest.mock import patch

from hypothesis import given
from hypothesis import strategies as st

from gridwork.cli.bulk import scratch

PAIRS = st.lists(st.tuples(st.binary(max_size=2), st.integers(0, 9)))


@given(PAIRS)
def test_a_map_on_disk_agrees_with_a_dict(pairs):
    with closing(scratch.Scratch()) as file, patch.object(scratch, "_BUCKETS", 2):
        on_disk, in_memory = scratch.DiskMap(file), {}
        assert [on_disk.setdefault(*p) for p in pairs] == [in_memory.setdefault(*p) for p in pairs]


@given(PAIRS)
def test_a_sort_on_disk_is_stable(pairs):
    with closing(scratch.Scratch()) as file, patch.object(scratch, "_SORTED_AT_ONCE", 3):
        assert list(scratch.sorted_on_disk(file, pairs)) == sorted(pairs, key=lambda pair: pair[0])
