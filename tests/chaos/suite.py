"""The fault suite. `make chaos` runs this module, and test_faults.py runs its short form."""

import argparse
import asyncio
import contextlib
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from aiokafka import AIOKafkaConsumer, AIOKafkaProducer

from deploy.local.cluster import Cluster
from deploy.local.kafka import Kafka
from deploy.local.postgres import Postgres
from deploy.local.server import Server
from gridwork.client import Client
from gridwork.v1 import jobs_pb2 as pb
from tests.chaos import daily, outages
from tests.chaos.sandbox import UNSHARE, Sandbox
from tests.chaos.traffic import Traffic, endings_with_no_faults
from tests.chaos.upgrade import run_upgrade
from tests.support.faults import PROGRAM, long_task, pids_in, short_task
from tests.support.jobs import get, submit
from tests.support.paths import ROOT
from tests.support.receiver import Receiver
from tests.support.release import released
from tests.support.waiting import eventually

POLL_INTERVAL_SECONDS = 8
START_SECONDS = 180
SETTINGS = {
    "slots": 2,
    "lease_seconds": 8,
    "retry_seconds": 0.2,
    "stop_seconds": 2,
    "kafka_session_seconds": 6,
    "kafka_poll_interval_seconds": POLL_INTERVAL_SECONDS,
    **daily.SETTINGS,
}
ROLES = ("jobs", "conversion", "checking", "dictionary", "solver", "solver", "library", "library")


class Faults:
    """Each public method is one fault, and checks what is special to it."""

    def __init__(self, folder, client, seconds):
        self._folder, self._client, self._seconds = folder, client, seconds
        # It is called just before a fault strikes.
        self.stir = lambda: None

    @contextlib.contextmanager
    def _long_solve(self, name, runs):
        """A solve that lasts as long as the block. Yields its process; it must run `runs` times."""
        log, go = self._folder / f"{name}-runs", self._folder / f"{name}-go"
        job = submit(self._client, long_task(runs=log, wait_for=go, echo=name))
        pid = eventually(lambda: pids_in(log), START_SECONDS)[0]
        self.stir()
        yield pid
        go.touch()
        ended = self._client.wait(job.name, timeout=self._seconds)
        assert list(ended.result.solve_crossnumber.grid) == [name], ended
        assert len(pids_in(log)) == ended.attempt_count == runs, ended


class EmbeddedFaults(Faults):
    def __init__(self, server, *arguments):
        super().__init__(*arguments)
        self._server = server

    def kill_the_embedded_server(self):
        with self._long_solve("embedded", runs=2):
            self._server.kill()
            self._server.start()


class ClusterFaults(Faults):
    def __init__(self, cluster, kafka, postgres, *arguments):
        super().__init__(*arguments)
        self._cluster, self._kafka, self._postgres = cluster, kafka, postgres

    def kill_workers_in_mid_job(self):
        with self._long_solve("killed", runs=2) as pid:
            solver = next(s for s in self._cluster.of("solver") if s.pid == _parent(_parent(pid)))
            victims = [solver, *self._cluster.of("checking"), *self._cluster.of("conversion")]
            for victim in victims:
                victim.kill()
                victim.launch()
            for victim in victims:
                victim.wait_until_ready()

    def kill_the_jobs_service(self):
        with self._long_solve("orphaned", runs=1):
            self._cluster.of("jobs")[0].kill()
            self._cluster.of("jobs")[0].start()

    def kill_the_library_replicas(self):
        self.stir()
        for replica in self._cluster.of("library"):
            replica.kill()
            replica.launch()
            time.sleep(0.7)  # The other takes the work up, and is then cut short too.
        for replica in self._cluster.of("library"):
            replica.wait_until_ready()

    def kill_and_restart_kafka(self):
        with self._long_solve("no-broker", runs=1):
            self._kafka.kill()
            self._kafka.start()

    def restart_postgres(self):
        with self._long_solve("no-database", runs=1):
            self._postgres.stop()
            time.sleep(2)
            self._postgres.start()

    def move_partitions_during_a_solve_that_outlasts_the_poll_interval(self):
        with self._long_solve("moved", runs=1):
            until = time.monotonic() + 1.5 * POLL_INTERVAL_SECONDS
            with self._cluster.add("solver") as newcomer:

                def has_worked():
                    submit(self._client, long_task())
                    time.sleep(0.2)
                    return "jobs started" in newcomer.log.read_text()

                eventually(has_worked, self._seconds)
            time.sleep(max(0, until - time.monotonic()))

    def send_undecodable_records(self):
        asyncio.run(asyncio.wait_for(self._send_and_find_buried(), self._seconds))

    async def _send_and_find_buried(self):
        prefix, broker = self._cluster.settings["kafka_prefix"], self._kafka.address
        records = {"jobs.checking.v1": b"\xff not a delivery", "results.v1": b"\x10\x01"}
        async with AIOKafkaProducer(bootstrap_servers=broker) as producer:
            for topic, record in records.items():
                await producer.send_and_wait(f"{prefix}.{topic}", record)
        buried, dead_topic = {}, f"{prefix}.dead.v1"
        options = {"bootstrap_servers": broker, "auto_offset_reset": "earliest"}
        async with AIOKafkaConsumer(dead_topic, **options) as consumer:
            while buried != records:
                record = await consumer.getone()
                buried[record.key.decode()] = record.value

    def send_a_job_that_kills_its_process(self):
        client, cure = self._client, self._folder / "cure"
        job = submit(client, short_task(die_until=cure, echo="cured"))
        assert "died (signal 9)" in client.wait(job.name, timeout=self._seconds).failure.message
        assert list(client.jobs.ListDeadJobs(pb.ListDeadJobsRequest()).jobs) == [get(client, job)]
        cure.touch()
        client.jobs.ReplayJob(pb.ReplayJobRequest(name=job.name))
        assert client.wait(job.name, timeout=self._seconds).result.check.message == "cured"


def _parent(pid):
    return int(Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[1])


def _weather(faults, client, expected, in_flight, seconds):
    with Receiver() as receiver:
        app, traffic = daily.DailyApp(client, receiver), Traffic(client, in_flight)
        faults.stir = app.stir
        for name in (name for name in vars(type(faults)) if not name.startswith("_")):
            print(f"  {name.replace('_', ' ')}: {traffic.top_up():,} jobs in flight", flush=True)
            getattr(faults, name)()
        total, retried = traffic.verify(expected, seconds)
        print(f"  {total:,} jobs each ended once, as with no faults; {retried:,} were retried")
        events = app.verify(*traffic.names, seconds)
        print(f"  all {events:,} events came, and each day has one puzzle", flush=True)


def run_embedded(folder, in_flight, seconds=180, **settings):
    server = Server(folder, settings=SETTINGS | settings, program=PROGRAM)
    with server, Client(server.address, patience=180) as client:
        expected = endings_with_no_faults(client)
        _weather(
            EmbeddedFaults(server, folder, client, seconds), client, expected, in_flight, seconds
        )


def run_cluster(folder, in_flight, seconds=180, **settings):
    with (
        Kafka(folder) as kafka,
        Postgres(folder) as postgres,
        Cluster(folder, kafka, postgres, ROLES, SETTINGS | settings, PROGRAM) as cluster,
        Client(cluster.address, patience=180) as client,
    ):
        expected = endings_with_no_faults(client)
        faults = ClusterFaults(cluster, kafka, postgres, folder, client, seconds)
        _weather(faults, client, expected, in_flight, seconds)


def run_in_sandbox(name, folder, *flags):
    command = [sys.executable, "-m", __spec__.name, "--only", name, "--sandboxed", folder, *flags]
    subprocess.run([*UNSHARE, *command], cwd=ROOT, check=True)


def fail_on_the_release(names):
    """Each case's traceback shows how 1.0.0 fails it."""
    for name in names:
        with tempfile.TemporaryDirectory(prefix="gridwork-chaos-") as folder:
            print(f"Release 1.0.0, {name}", flush=True)
            with contextlib.suppress(subprocess.CalledProcessError):
                run_in_sandbox(name, folder, "--released")
                sys.exit(f"Release 1.0.0 passes {name}.")
    print(f"Release 1.0.0 fails {', '.join(names)}.")


def main():
    under_load = {"cluster": run_cluster, "embedded": run_embedded, "upgrade": run_upgrade}
    sandboxed = {case.__name__: case for case in outages.CASES}
    cases = [*under_load, *sandboxed]
    parser = argparse.ArgumentParser(description="Keeps jobs in flight while things break.")
    parser.add_argument("--runs", type=int, default=1)
    parser.add_argument("--only", choices=cases, nargs="+", default=cases)
    parser.add_argument("--in-flight", type=int, default=3000)
    parser.add_argument("--seconds", type=int, default=180, help="how long a job may be missing")
    parser.add_argument("--no-sweeper", action="store_true", help="the suite must then fail")
    parser.add_argument("--released", action="store_true", help="1.0.0 must fail each outage")
    parser.add_argument("--sandboxed", type=Path, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if folder := options.sandboxed:
        program = released(folder, PROGRAM) if options.released else PROGRAM
        sandboxed[options.only[0]](folder, Sandbox(), program)
        return
    if options.released:
        fail_on_the_release([name for name in options.only if name in sandboxed])
        return
    for number in range(1, options.runs + 1):
        for name in options.only:
            # It is kept if the run fails, for the logs in it.
            folder = Path(tempfile.mkdtemp(prefix="gridwork-chaos-"))
            print(f"Run {number}, {name}, in {folder}", flush=True)
            if name in sandboxed:
                run_in_sandbox(name, folder)
            else:
                sweeper = not options.no_sweeper
                under_load[name](folder, options.in_flight, options.seconds, sweeper=sweeper)
            shutil.rmtree(folder)
    print(f"The fault suite passed {options.runs} of {options.runs} runs.")


if __name__ == "__main__":
    main()
