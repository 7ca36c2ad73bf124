"""The SolverService, and the solver's jobs."""

from collections.abc import AsyncIterator
from contextlib import aclosing

from gridwork.runtime.caller import Caller
from gridwork.runtime.pool import Pool
from gridwork.runtime.service import Host, Service
from gridwork.runtime.tasks import LongTask, RunningJob
from gridwork.solver.crossnumber.solving import solve_crossnumber
from gridwork.solver.keyword.service import KeywordServicer
from gridwork.solver.keyword.solving import solve_keywords
from gridwork.v1 import solver_pb2 as pb
from gridwork.v1.tasks_pb2 import TaskProgress

# The share of a call's time that a solve may use, so that its partial result arrives in time.
_SHARE_OF_CALL = 0.8


class SolverServicer:
    def __init__(self, pool: Pool, seconds: float) -> None:
        self._pool = pool
        self._seconds = seconds

    async def SolveCrossnumber(
        self, request: pb.SolveCrossnumberRequest, caller: Caller
    ) -> AsyncIterator[pb.SolveCrossnumberResponse]:
        async with aclosing(self._pool.stream(solve_crossnumber, request, self._seconds)) as events:
            async for event in events:
                if isinstance(event, pb.SolveProgress):
                    yield pb.SolveCrossnumberResponse(progress=event)
                else:
                    yield pb.SolveCrossnumberResponse(result=event)


async def _solve_crossnumber(
    request: pb.SolveCrossnumberRequest, job: RunningJob
) -> pb.CrossnumberResult:
    def relay(progress: pb.SolveProgress) -> None:
        known, total = progress.known_cells, progress.total_cells
        message = f"pass {progress.pass_number}: {known} of {total} digits known"
        job.report(TaskProgress(fraction=known / total, message=message, solve=progress))

    return await job.pool.run(solve_crossnumber, request, job.seconds_left, on_progress=relay)


def build(host: Host) -> Service:
    pool, seconds = host.pool(), host.settings.call_seconds * _SHARE_OF_CALL
    keywords = KeywordServicer(host.peer("DictionaryService"), pool, seconds)
    return Service(
        servicers={"SolverService": SolverServicer(pool, seconds), "KeywordService": keywords},
        tasks={
            "solve_crossnumber": LongTask(_solve_crossnumber),
            "solve_keywords": LongTask(keywords.solve_as_job),
        },
        preload=[solve_crossnumber.__module__, solve_keywords.__module__],
    )
