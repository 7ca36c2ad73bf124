"""Each service as its own process, on Kafka and PostgreSQL. `make cluster` runs this module."""

import secrets
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Self

from deploy.local.kafka import Kafka
from deploy.local.postgres import Postgres
from deploy.local.processes import free_port, wait_for_signal
from deploy.local.server import GRIDWORK, Server
from gridwork.runtime.roles import FIRST_GRPC_PORT, FIRST_HTTP_PORT, ROLES


class Cluster:
    """A process for each of `roles`; name a role twice for two replicas."""

    def __init__(
        self,
        folder: Path,
        kafka: Kafka,
        postgres: Postgres,
        roles: Sequence[str] = ROLES,
        settings: Mapping[str, object] | None = None,
        program: Sequence[str] = GRIDWORK,
    ) -> None:
        self._folder = folder
        self._program = program
        ports = [free_port() for _ in roles]
        self.settings: dict[str, object] = {
            "kafka": kafka.address,
            # Its own topics, so that clusters can share a broker.
            "kafka_prefix": f"gridwork-{secrets.token_hex(4)}",
            "kafka_partitions": 6,
            "database_url": postgres.new_database(),
        }
        for role in set(ROLES) - {"gateway"}:
            own = [port for name, port in zip(roles, ports, strict=True) if name == role]
            replicas = ",".join(f"127.0.0.1:{port}" for port in own or [free_port()])
            self.settings[f"{role}_address"] = f"ipv4:{replicas}" if own[1:] else replicas
        self.settings.update(settings or {})
        self.servers: list[Server] = []
        for role, port in zip(roles, ports, strict=True):
            self.add(role, port=port)

    @property
    def address(self) -> str:
        return self.servers[0].address

    def add(self, role: str, **settings: object) -> Server:
        """A further server, not yet started."""
        server = Server(self._folder, [role], self.settings | settings, self._program)
        self.servers.append(server)
        return server

    def of(self, role: str) -> list[Server]:
        return [server for server in self.servers if role in server.roles]

    def __enter__(self) -> Self:
        try:
            for server in self.servers:
                server.launch()
            for server in self.servers:
                server.wait_until_ready()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        # Workers first, while the jobs service is there to take their leases back.
        for jobs_turn in (False, True):
            servers = [server for server in self.servers if ("jobs" in server.roles) == jobs_turn]
            for server in servers:
                server.ask_to_stop()
            for server in servers:
                server.stop()


def main() -> None:
    roles = [role for role in ROLES if role != "gateway"] + ["solver"]
    with tempfile.TemporaryDirectory(prefix="gridwork-cluster-") as name:
        folder = Path(name)
        print("Starting Kafka, PostgreSQL and the services...", flush=True)
        with Kafka(folder) as kafka, Postgres(folder) as postgres:
            cluster = Cluster(folder, kafka, postgres, roles, {"kafka_prefix": "gridwork"})
            gateway = cluster.add("gateway", port=FIRST_GRPC_PORT, http_port=FIRST_HTTP_PORT)
            with cluster:
                for server in cluster.servers:
                    print(f"  {server.roles[0]:<11}gRPC {server.address:<16} HTTP {server.url}")
                print(f"  Kafka      {kafka.address}\n  Logs       {folder}")
                print("Its data lasts until Ctrl-C. Try:")
                solve = "solve examples/crossnumbers/chalkdust-12.xnum"
                print(f"  .venv/bin/gridwork {solve} --server {gateway.address}", flush=True)
                wait_for_signal()


if __name__ == "__main__":
    main()
