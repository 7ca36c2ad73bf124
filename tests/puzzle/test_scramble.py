import random

import puz
import pytest

from gridwork.puzzle.scramble import checksum


@pytest.mark.parametrize(
    "alphabet",
    [range(256), range(32, 127), [127, 126, 0], [255, 254, 0], [0] * 30 + [1, 2, 128], [0]],
    ids=["any", "text", "high ASCII", "high", "sparse", "zero"],
)
def test_the_checksum_is_the_one_that_each_step_gives(alphabet):
    rng = random.Random(1)
    for size in (0, 1, 32, 33, 1023, 1024, 1025, 3000, *range(40, 400, 6)):
        data = bytes(rng.choices(alphabet, k=size))
        # Those near the top overflow within the first steps.
        for start in (0, 0xFFFF, rng.randrange(0xFC00, 0x10000), rng.randrange(0x10000)):
            assert checksum(data, start) == puz.data_cksum(data, start)
