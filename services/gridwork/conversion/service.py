"""The ConversionService."""

from gridwork.conversion import authoring
from gridwork.conversion.convert import convert, list_formats
from gridwork.formats.registry import FORMATS
from gridwork.runtime.caller import Caller
from gridwork.runtime.pool import Pool
from gridwork.runtime.service import Host, Service
from gridwork.runtime.tasks import ShortTask
from gridwork.v1 import conversion_pb2 as pb


class ConversionServicer:
    def __init__(self, pool: Pool) -> None:
        self._pool = pool
        self._formats = list_formats()

    async def Convert(self, request: pb.ConvertRequest, caller: Caller) -> pb.ConvertResponse:
        return await self._pool.run(convert, request)

    async def ListFormats(
        self, request: pb.ListFormatsRequest, caller: Caller
    ) -> pb.ListFormatsResponse:
        return self._formats

    async def Parse(self, request: pb.ParseRequest, caller: Caller) -> pb.ParseResponse:
        return await self._pool.run(authoring.parse, request)

    async def Lint(self, request: pb.LintRequest, caller: Caller) -> pb.LintResponse:
        return await self._pool.run(authoring.lint, request)

    async def DescribeCursor(
        self, request: pb.DescribeCursorRequest, caller: Caller
    ) -> pb.DescribeCursorResponse:
        return await self._pool.run(authoring.describe_cursor, request)

    async def Diff(self, request: pb.DiffRequest, caller: Caller) -> pb.DiffResponse:
        return await self._pool.run(authoring.diff, request)


def build(host: Host) -> Service:
    formats = {f"gridwork.formats.{entry.partition(':')[0]}" for entry in FORMATS.values()}
    return Service(
        {"ConversionService": ConversionServicer(host.pool())},
        tasks={"convert": ShortTask(convert)},
        preload=[authoring.__name__, *sorted(formats)],
    )
