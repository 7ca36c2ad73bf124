"""Whether the database and the broker answer, as gRPC health, /readyz and a metric show it."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import Any

import structlog
from grpc_health.v1.health_pb2 import HealthCheckResponse

from gridwork.runtime import metrics
from gridwork.runtime.retrying import OUTAGES

log = structlog.get_logger(__name__)


class Readiness:
    def __init__(
        self, probes: Mapping[str, Callable[[], Awaitable[None]]], health: Any, names: Sequence[str]
    ) -> None:
        self._probes = probes
        self._health = health
        self._names = ["", *names]
        self._up: dict[str, bool] = {}
        self._stopping = False

    @property
    def obstacles(self) -> list[str]:
        """Why the server is not ready; empty when it is."""
        down = [f"the {name} does not answer" for name in self._probes if not self._up.get(name)]
        return ["the server is stopping"] if self._stopping else down

    async def watch(self) -> None:
        while True:
            await self.probe()
            await asyncio.sleep(1)

    async def probe(self) -> None:
        await asyncio.gather(*map(self._probe, self._probes))
        await self.publish()

    async def stop(self) -> None:
        self._stopping = True
        await self.publish()

    async def publish(self) -> None:
        status = HealthCheckResponse.NOT_SERVING if self.obstacles else HealthCheckResponse.SERVING
        for name in self._names:
            await self._health.set(name, status)

    async def _probe(self, name: str) -> None:
        try:
            async with asyncio.timeout(30):
                await self._probes[name]()
        except OUTAGES as error:
            if self._up.get(name, True):
                log.warning("not ready", dependency=name, cause=str(error.__cause__ or error))
            self._up[name] = False
        else:
            self._up[name] = True
        metrics.DEPENDENCY_UP.labels(name).set(self._up[name])
