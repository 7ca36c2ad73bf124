"""The KeywordService, and the same work as a job."""

import time
from dataclasses import dataclass
from typing import Protocol

from gridwork.runtime.caller import Caller
from gridwork.runtime.pool import Pool
from gridwork.runtime.tasks import RunningJob
from gridwork.solver.keyword.solving import finish, prepare
from gridwork.v1.dictionary_pb2 import BatchLookUpWordsRequest, BatchLookUpWordsResponse
from gridwork.v1.keywords_pb2 import SolveKeywordsRequest, SolveKeywordsResponse


class WordSource(Protocol):
    """The dictionary service, in this process or on another server."""

    async def BatchLookUpWords(
        self, request: BatchLookUpWordsRequest, caller: Caller
    ) -> BatchLookUpWordsResponse: ...


@dataclass(frozen=True)
class KeywordServicer:
    words: WordSource
    pool: Pool
    call_seconds: float

    async def SolveKeywords(
        self, request: SolveKeywordsRequest, caller: Caller
    ) -> SolveKeywordsResponse:
        return await self._solve(request, caller, self.pool, self.call_seconds)

    async def solve_as_job(
        self, request: SolveKeywordsRequest, job: RunningJob
    ) -> SolveKeywordsResponse:
        return await self._solve(request, job.caller, job.pool, job.seconds_left)

    async def _solve(
        self, request: SolveKeywordsRequest, caller: Caller, pool: Pool, seconds: float
    ) -> SolveKeywordsResponse:
        deadline = time.monotonic() + seconds
        prepared = await pool.run(prepare, request)
        for batch in prepared.gathering.requests():
            prepared.gathering.take(await self.words.BatchLookUpWords(batch, caller))
        return await pool.run(finish, prepared, min(prepared.seconds, deadline - time.monotonic()))
