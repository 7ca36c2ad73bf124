import asyncio
import os
import time

import pytest

from gridwork import errors
from gridwork.runtime.pool import Pool, ProcessCrashError
from tests.support.faults import act, count_to, is_alive, pids_in
from tests.support.waiting import eventually


@pytest.fixture
async def pool():
    processes = Pool(1)
    yield processes
    processes.close()


async def test_a_process_stays_warm_even_after_bad_input(pool):
    first = await pool.run(os.getpid)
    with pytest.raises(errors.InvalidInputError, match="fault:1:2: bad"):
        await pool.run(act, {"refuse": "bad"})
    assert await pool.run(os.getpid) == first != os.getpid()


async def test_progress_arrives_before_the_result(pool):
    assert [value async for value in pool.stream(count_to, 3)] == [0, 1, 2, "counted"]
    seen = []
    assert (await pool.run(count_to, 2, on_progress=seen.append), seen) == ("counted", [0, 1])


async def test_a_dead_process_is_reported_and_replaced(pool, tmp_path):
    with pytest.raises(ProcessCrashError, match="signal 9"):
        await pool.run(act, {"die_until": str(tmp_path / "never")})
    assert await pool.run(abs, -1) == 1


async def test_cancelling_a_call_kills_its_process(pool, tmp_path):
    call = asyncio.create_task(pool.run(act, {"runs": str(tmp_path / "runs"), "sleep": 600}))
    (pid,) = await asyncio.to_thread(eventually, lambda: pids_in(tmp_path / "runs"))
    call.cancel()
    await asyncio.to_thread(eventually, lambda: not is_alive(pid))
    assert await pool.run(abs, -1) == 1


async def test_work_past_the_time_limit_is_stopped():
    with pytest.raises(errors.DeadlineExceededError, match=r"limit of 0\.2 s"):
        await Pool(1, seconds=0.2).run(time.sleep, 600)
