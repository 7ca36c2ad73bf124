"""The DictionaryService, and its import job."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from google.protobuf.empty_pb2 import Empty

from gridwork.dictionary import catalogue, clues, editing, importing, keywords, patterns
from gridwork.dictionary.exporting import export_words
from gridwork.dictionary.index import Index
from gridwork.dictionary.local import ONLINE_URL
from gridwork.dictionary.sources.online import OnlineSource
from gridwork.dictionary.store import Store
from gridwork.errors import DeadlineExceededError, UnavailableError
from gridwork.runtime.caller import Caller
from gridwork.runtime.pool import ProcessCrashError
from gridwork.runtime.retrying import until_available
from gridwork.runtime.service import Host, Service
from gridwork.runtime.tasks import LongTask, RunningJob
from gridwork.v1 import dictionary_pb2 as pb
from gridwork.v1.tasks_pb2 import TaskProgress

Result = TypeVar("Result")

_LEFTOVER_SECONDS = 600


def build(host: Host) -> Service:
    servicer = DictionaryServicer(host)
    return Service(
        {"DictionaryService": servicer},
        tasks={"import_words": LongTask(servicer.import_as_job)},
        loops=[servicer.clear_leftovers, servicer.finish_discarding],
        preload=[importing.__name__, patterns.__name__],
    )


class DictionaryServicer:
    """Searches run in threads, over one index. What takes seconds goes on to the pool."""

    def __init__(self, host: Host) -> None:
        settings = host.settings
        self._store = Store(settings.home, settings.database_url.get_secret_value())
        host.databases["dictionary"] = self._store.database
        self._gate = host.gate
        self._loop = host.loop
        self._pool = host.pool()
        # Its own threads, since one may wait long for the pool or the web.
        self._threads = ThreadPoolExecutor(16, "dictionary")
        self._discards: asyncio.Queue[tuple[asyncio.Future[None], Callable[[], None]]]
        self._discards = asyncio.Queue()
        self._index = Index(self._store, self._run_in_pool)
        online = OnlineSource(settings.online_url or ONLINE_URL) if settings.online else None
        self._sources = keywords.KeywordSources(
            self._store, self._run_in_pool, online, settings.call_seconds / 2
        )

    async def CreateDictionary(
        self, request: pb.CreateDictionaryRequest, caller: Caller
    ) -> pb.Dictionary:
        return await self._run(catalogue.create_dictionary, self._store, caller.app, request)

    async def GetDictionary(
        self, request: pb.GetDictionaryRequest, caller: Caller
    ) -> pb.Dictionary:
        return await self._run(catalogue.get_dictionary, self._store, caller.app, request)

    async def ListDictionaries(
        self, request: pb.ListDictionariesRequest, caller: Caller
    ) -> pb.ListDictionariesResponse:
        return await self._run(catalogue.list_dictionaries, self._store, caller.app, request)

    async def DeleteDictionary(self, request: pb.DeleteDictionaryRequest, caller: Caller) -> Empty:
        await self._run(catalogue.delete_dictionary, self._store, caller.app, request)
        return Empty()

    async def AddWords(self, request: pb.AddWordsRequest, caller: Caller) -> pb.AddWordsResponse:
        return await self._run(editing.add_words, self._store_of(caller), caller.app, request)

    async def RemoveWords(
        self, request: pb.RemoveWordsRequest, caller: Caller
    ) -> pb.RemoveWordsResponse:
        return await self._run(editing.remove_words, self._store, caller.app, request)

    async def ImportWords(
        self, request: pb.ImportWordsRequest, caller: Caller
    ) -> pb.ImportWordsResponse:
        with self._loads_of_an_import() as loads:
            work = (importing.import_telling_loads, self._store_of(caller), caller.app, request)
            return await self._pool.run(*work, on_progress=loads.append)

    async def ExportWords(
        self, request: pb.ExportWordsRequest, caller: Caller
    ) -> AsyncIterator[pb.ExportWordsResponse]:
        for piece in await self._pool.run(export_words, self._store, caller.app, request):
            yield piece

    async def LookUpWords(self, request: pb.LookUpWordsRequest, caller: Caller) -> pb.WordPage:
        return await self._run(keywords.look_up, self._sources, caller.app, request)

    async def BatchLookUpWords(
        self, request: pb.BatchLookUpWordsRequest, caller: Caller
    ) -> pb.BatchLookUpWordsResponse:
        return await self._run(keywords.batch_look_up, self._sources, caller.app, request)

    async def MatchWords(self, request: pb.MatchWordsRequest, caller: Caller) -> pb.WordPage:
        return await self._run(patterns.match_words, self._store, self._index, caller.app, request)

    async def FindAnagrams(self, request: pb.FindAnagramsRequest, caller: Caller) -> pb.WordPage:
        return await self._run(
            patterns.find_anagrams, self._store, self._index, caller.app, request
        )

    async def ReadWords(
        self, request: pb.ReadWordsRequest, caller: Caller
    ) -> AsyncIterator[pb.ReadWordsResponse]:
        work = (patterns.read_words, self._store, self._index, caller.app, request)
        for piece in await self._run(*work):
            yield piece

    async def SearchClues(
        self, request: pb.SearchCluesRequest, caller: Caller
    ) -> pb.SearchCluesResponse:
        return await self._run(clues.search_clues, self._store, caller.app, request)

    async def import_as_job(
        self, request: pb.ImportWordsRequest, job: RunningJob
    ) -> pb.ImportWordsResponse:
        def hear(news: TaskProgress | importing.Load) -> None:
            if isinstance(news, importing.Load):
                loads.append(news)
            else:
                job.report(news)

        with self._loads_of_an_import() as loads:
            work = (
                importing.stage_telling_loads,
                self._store_of(job.caller),
                job.caller.app,
                request,
            )
            staged = await job.pool.run(*work, on_progress=hear)
            await job.point_of_no_return()
        return await self._run(importing.publish, self._store_of(job.caller), staged, job.id)

    async def clear_leftovers(self) -> None:
        while True:
            await self._run(importing.clear_leftovers, self._store)
            await asyncio.sleep(_LEFTOVER_SECONDS)

    async def finish_discarding(self) -> None:
        """A first try can meet a full disk, since a killed import frees its ballast only later."""
        while True:
            first_try, discard = await self._discards.get()
            try:
                await first_try
            except UnavailableError:
                await until_available("discarding an import", partial(self._run, discard))

    def _store_of(self, caller: Caller) -> Store:
        return replace(self._store, most_words=self._gate.limit(caller.app, "stored_words"))

    @contextlib.contextmanager
    def _loads_of_an_import(self) -> Iterator[list[importing.Load]]:
        """They are discarded if its process is killed, and so cannot do that itself."""
        loads: list[importing.Load] = []
        try:
            yield loads
        except (asyncio.CancelledError, DeadlineExceededError, ProcessCrashError):
            # It starts here, so that a server that is stopping still does it.
            discard = partial(importing.discard, self._store, loads)
            self._discards.put_nowait((self._loop.run_in_executor(self._threads, discard), discard))
            raise

    async def _run(self, function: Callable[..., Result], *arguments: Any) -> Result:
        return await self._loop.run_in_executor(self._threads, function, *arguments)

    def _run_in_pool(self, function: Callable[..., Result], *arguments: Any) -> Result:
        """From a thread. The work outlives a caller who gives up, so the next one finds it done."""
        work = self._pool.run(function, *arguments)
        return asyncio.run_coroutine_threadsafe(work, self._loop).result()
