"""The AccessService, which every server runs."""

from asyncio import to_thread
from dataclasses import dataclass

from gridwork.runtime.access.gate import Gate
from gridwork.runtime.access.store import AccessStore
from gridwork.runtime.caller import Caller
from gridwork.v1 import access_pb2 as pb


@dataclass(frozen=True)
class AccessServicer:
    store: AccessStore
    gate: Gate

    async def CreateKey(self, request: pb.CreateKeyRequest, caller: Caller) -> pb.Key:
        key = await to_thread(self.store.create_key, request)
        await self.gate.refresh()
        return key

    async def ListKeys(self, request: pb.ListKeysRequest, caller: Caller) -> pb.ListKeysResponse:
        return await to_thread(self.store.list_keys, request)

    async def RevokeKey(self, request: pb.RevokeKeyRequest, caller: Caller) -> pb.Key:
        key = await to_thread(self.store.revoke_key, request)
        await self.gate.refresh()
        return key

    async def GetLimits(self, request: pb.GetLimitsRequest, caller: Caller) -> pb.Limits:
        return await to_thread(self.store.get_limits, request)

    async def UpdateLimits(self, request: pb.UpdateLimitsRequest, caller: Caller) -> pb.Limits:
        limits = await to_thread(self.store.update_limits, request)
        await self.gate.refresh()
        return limits
