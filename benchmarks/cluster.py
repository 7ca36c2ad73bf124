"""Scaling, bulk conversion, latency under load and job rates, on real Kafka and PostgreSQL."""

import argparse
import os
import shutil
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psycopg

from deploy.local.cluster import Cluster
from deploy.local.kafka import Kafka
from deploy.local.postgres import Postgres
from deploy.local.processes import Process
from deploy.local.server import GRIDWORK, Server, environment
from gridwork.cli.files import read_document
from gridwork.client import Client
from gridwork.formats.reading import puzzle_from
from gridwork.v1 import jobs_pb2 as pb
from gridwork.v1.checking_pb2 import VERDICT_RIGHT, CheckRequest
from gridwork.v1.puzzle_pb2 import PuzzleSource
from gridwork.v1.solver_pb2 import SOLVE_STATUS_UNIQUE
from gridwork.v1.tasks_pb2 import Task
from tests.support.jobs import sealed_batch
from tests.support.keys import make_key

ROOT = Path(__file__).parents[1]
PUZ_FILE = ROOT.parent / "shared/crosswords/puz/puzpy-washpost.puz"
SOLVES = 24
FILES = 10_000
SINGLE_JOBS = 2000
CHECKS = 3000
BIG_BATCH = 100_000
ENDLESS_PUZZLE = b"""grid:
  .........
  .#######.
  .#######.
  .#######.
  .#######.
  .#######.
  .#######.
  .#######.
  .........
rule: sum(e * e * e % 1000003 for e in entries) == 1
"""


def solve_task(number: str) -> Task:
    document = read_document(ROOT / f"examples/crossnumbers/chalkdust-{number}.xnum")
    return Task(solve_crossnumber={"source": {"document": document}})


def check_request() -> CheckRequest:
    source = PuzzleSource(document=read_document(ROOT / "examples/crosswords/mini.xd"))
    puzzle = puzzle_from(source)
    fill = [cell.solution for cell in puzzle.crossword.grid.cells]
    return CheckRequest(source={"puzzle": puzzle}, progress={"cells": fill})


def start_batch(client: Client, tasks: Sequence[Task]) -> str:
    return str(sealed_batch(client, {str(n): task for n, task in enumerate(tasks)}).name)


def solves_per_second(client: Client, workers: int) -> float:
    def solve_all(count: int) -> list[pb.Job]:
        name = start_batch(client, [solve_task("03")] * count)
        watch = client.jobs.WatchBatch(pb.WatchBatchRequest(name=name))
        return [job for news in watch for job in news.jobs]

    while len({job.worker for job in solve_all(2 * workers)}) < workers:
        pass  # Until every worker has partitions, and a warm process.
    started = time.perf_counter()
    jobs = solve_all(SOLVES)
    elapsed = time.perf_counter() - started
    assert all(job.result.solve_crossnumber.status == SOLVE_STATUS_UNIQUE for job in jobs)
    return SOLVES / elapsed


def scaling(folder: Path, kafka: Kafka, postgres: Postgres) -> None:
    rates = []
    with Cluster(folder, kafka, postgres, ["jobs"]) as cluster, Client(cluster.address) as client:
        for count, core in enumerate(sorted(os.sched_getaffinity(0))[:2], 1):
            worker = cluster.add("solver", slots=1)
            worker.command[:0] = ["taskset", "--cpu-list", str(core)]
            worker.start()
            rates.append(solves_per_second(client, count))
    print(f"solves a second: {rates[0]:.2f} on one pinned worker, {rates[1]:.2f} on two")
    print(f"  two workers are {rates[1] / rates[0]:.2f} times one")


def bulk_conversion(folder: Path, kafka: Kafka, postgres: Postgres) -> None:
    def files_per_second(count: int, *options: str) -> float:
        # New files each time, so that no run resumes another's batch.
        work = Path(tempfile.mkdtemp(dir=folder))
        (work / "in").mkdir()
        for number in range(count):
            shutil.copyfile(PUZ_FILE, work / f"in/{number}.puz")
        command = [*GRIDWORK, "convert", "in", "--to", "xd", "-o", "out", *options]
        started = time.perf_counter()
        subprocess.run(command, cwd=work, env=environment({}), check=True, capture_output=True)
        elapsed = time.perf_counter() - started
        assert len(list((work / "out").iterdir())) == count
        shutil.rmtree(work)
        return count / elapsed

    with Cluster(folder, kafka, postgres, ["jobs", "conversion"]) as cluster:
        files_per_second(FILES // 10, "--server", cluster.address)
        pairs = [
            (files_per_second(FILES), files_per_second(FILES, "--server", cluster.address))
            for _ in range(3)
        ]
        jobs = 3 * FILES + FILES // 10
        with psycopg.connect(str(cluster.settings["database_url"])) as connection:
            query = "SELECT pg_database_size(current_database())"
            size = next(iter(connection.execute(query)))[0]
    here, there = (statistics.median(rates) for rates in zip(*pairs, strict=True))
    print(f".puz to xd, files a second: {here:,.0f} in process, {there:,.0f} through the cluster")
    print(f"  the cluster has {there / here:.2f} of the in-process rate")
    print(f"  PostgreSQL holds {size / jobs / 1024:.1f} KiB a job")


def latency(folder: Path) -> None:
    request = check_request()

    def p99(client: Client) -> float:
        times = []
        for _ in range(CHECKS):
            started = time.perf_counter()
            assert client.checking.Check(request).verdict == VERDICT_RIGHT
            times.append(time.perf_counter() - started)
            time.sleep(0.001)
        return statistics.quantiles(times, n=100)[98]

    with Server(folder) as server, Client(server.address) as client:
        p99(client)
        idle = p99(client)
        name = start_batch(client, [solve_task("07")] * 1000)
        next(news for news in client.jobs.WatchBatch(pb.WatchBatchRequest(name=name)) if news.jobs)
        busy = p99(client)
        assert client.jobs.CancelBatch(pb.CancelBatchRequest(name=name)).succeeded_count < 1000
    print(f"direct checks, p99: {idle * 1000:.2f} ms idle, {busy * 1000:.2f} ms while solving")
    print(f"  that is {busy / idle:.1f} times the idle value")


def fairness(folder: Path, kafka: Kafka, postgres: Postgres) -> None:
    task = Task(convert={"source": {"document": read_document(PUZ_FILE)}, "target_format": "xd"})
    cluster = Cluster(folder, kafka, postgres, ["jobs", "conversion", "solver"])
    url = str(cluster.settings["database_url"])
    big_key, small_key = (make_key(app, url=url).secret for app in ("big", "small"))
    with (
        cluster,
        Client(cluster.address, api_key=big_key) as big,
        Client(cluster.address, api_key=small_key) as small,
    ):
        # With no worker, so that the whole batch is waiting when one comes.
        cluster.of("conversion")[0].stop()
        name = start_batch(big, [task] * BIG_BATCH)
        cluster.of("conversion")[0].start()
        next(news for news in big.jobs.WatchBatch(pb.WatchBatchRequest(name=name)) if news.jobs)
        waits = [timed(lambda: small.run(task)) for _ in range(10)]
        cancelling = timed(lambda: big.jobs.CancelBatch(pb.CancelBatchRequest(name=name)))
        left = BIG_BATCH - big.jobs.GetBatch(pb.GetBatchRequest(name=name)).succeeded_count
        print(
            f"another app's job beside a batch of {BIG_BATCH:,}: {max(waits):.2f} s at worst of 10"
        )
        print(f"  cancelling the {left:,} that were left took {cancelling:.1f} s")
        stops = [seconds_to_stop(small, cluster.of("solver")[0]) for _ in range(5)]
        print(
            f"from a cancellation to the solve's process ending: {max(stops):.2f} s at worst of 5"
        )


def timed(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def seconds_to_stop(client: Client, solver: Server) -> float:
    source = {"document": {"content": ENDLESS_PUZZLE}}
    job = client.jobs.SubmitJob(pb.SubmitJobRequest(task={"solve_crossnumber": {"source": source}}))
    watch = client.jobs.WatchJob(pb.WatchJobRequest(name=job.name))
    next(state for state in watch if state.state == pb.JOB_STATE_RUNNING)
    time.sleep(1.5)
    working = {pid for child in children_of(solver.pid) for pid in children_of(child)}

    def cancel() -> None:
        assert client.jobs.CancelJob(pb.CancelJobRequest(name=job.name)).failure.code == "CANCELLED"
        while all(Path(f"/proc/{pid}").exists() for pid in working):
            time.sleep(0.01)

    return timed(cancel)


def children_of(pid: int) -> list[int]:
    lists = Path(f"/proc/{pid}/task").glob("*/children")
    return [int(child) for path in lists for child in path.read_text().split()]


def processor_seconds(process: Process) -> float:
    """Of a process and all below it, ended ones included."""

    def below(pid: int) -> float:
        try:
            fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
            children = children_of(pid)
        except OSError:
            return 0
        own = sum(map(int, fields[11:15])) / os.sysconf("SC_CLK_TCK")
        return own + sum(map(below, children))

    return below(process.pid)


def single_jobs(folder: Path, kafka: Kafka, postgres: Postgres) -> None:
    task = Task(check=check_request())
    with (
        Cluster(folder, kafka, postgres, ["jobs", "checking"]) as cluster,
        Client(cluster.address) as client,
    ):
        parts = {"jobs service": cluster.servers[0], "worker": cluster.servers[1]}
        parts |= {"PostgreSQL": postgres, "Kafka": kafka}  # type: ignore[dict-item]
        with ThreadPoolExecutor(32) as callers:
            list(callers.map(client.run, [task] * 200))
            before = {name: processor_seconds(part) for name, part in parts.items()}
            started = time.perf_counter()
            list(callers.map(client.run, [task] * SINGLE_JOBS))
        rate = SINGLE_JOBS / (time.perf_counter() - started)
        print(f"single jobs, each submitted and watched, 32 at a time: {rate:.0f} a second")
        for name, part in parts.items():
            used = processor_seconds(part) - before[name]
            print(f"  {name}: {1000 * used / SINGLE_JOBS:.1f} ms of processor a job")


def main() -> None:
    parts = {part.__name__: part for part in (scaling, bulk_conversion, fairness, single_jobs)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=[*parts, "latency"])
    only = parser.parse_args().only
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        if only != "latency":
            with Kafka(folder) as kafka, Postgres(folder) as postgres:
                for part in [parts[only]] if only else parts.values():
                    part(folder, kafka, postgres)
        if only in (None, "latency"):
            latency(folder)


if __name__ == "__main__":
    main()
