"""The CheckingService, and the `check` job."""

from dataclasses import dataclass

from gridwork.checking.checks import check, is_quick, reveal
from gridwork.checking.duel import check_duel, is_quick_duel
from gridwork.runtime.caller import Caller
from gridwork.runtime.pool import Pool
from gridwork.runtime.service import Host, Service
from gridwork.runtime.tasks import ShortTask
from gridwork.v1 import checking_pb2 as pb


def build(host: Host) -> Service:
    return Service(
        {"CheckingService": CheckingServicer(host.pool())},
        tasks={"check": ShortTask(check)},
        preload=["gridwork.checking.checks"],
    )


@dataclass(frozen=True)
class CheckingServicer:
    pool: Pool

    async def Check(self, request: pb.CheckRequest, caller: Caller) -> pb.CheckResponse:
        return check(request) if is_quick(request) else await self.pool.run(check, request)

    async def Reveal(self, request: pb.RevealRequest, caller: Caller) -> pb.RevealResponse:
        return reveal(request) if is_quick(request) else await self.pool.run(reveal, request)

    async def CheckPuzzleDuel(
        self, request: pb.CheckPuzzleDuelRequest, caller: Caller
    ) -> pb.CheckPuzzleDuelResponse:
        if is_quick_duel(request):
            return check_duel(request)
        return await self.pool.run(check_duel, request)
