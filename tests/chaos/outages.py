"""Faults that must be cured or named within a stated time. Each case has a sandbox of its own."""

import asyncio
import contextlib
import itertools
import shutil
import string
import time
import urllib.error
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest
from aiokafka.admin import AIOKafkaAdminClient
from aiokafka.protocol.admin import CreateAclsRequest

from deploy.local.cluster import Cluster
from deploy.local.kafka import Kafka
from deploy.local.postgres import Postgres
from deploy.local.processes import free_port
from deploy.local.server import Server
from gridwork import errors
from gridwork.client import Client
from gridwork.limits import MIB
from gridwork.v1 import jobs_pb2 as pb
from gridwork.v1 import library_pb2
from gridwork.v1.checking_pb2 import VERDICT_RIGHT, CheckRequest
from gridwork.v1.tasks_pb2 import Task
from tests.dictionary.calls import import_request, load, match, texts
from tests.support.faults import long_task, pids_in, short_task
from tests.support.jobs import cancel, ended_jobs, sealed_batch, submit
from tests.support.puzzles import RIGHT, crossword
from tests.support.waiting import eventually

# The times that docs/operations.md states.
NAMED_SECONDS = 30
CURED_SECONDS = 60
SETTINGS = {"slots": 2, "stop_seconds": 1, "kafka_session_seconds": 6}


def readiness_of(server):
    try:
        return server.get("/readyz")
    except urllib.error.HTTPError as refusal:
        return refusal.read().decode()


@contextlib.contextmanager
def within(seconds, what):
    started = time.monotonic()
    yield
    elapsed = time.monotonic() - started
    print(f"  {what}: {elapsed:.0f} s", flush=True)
    assert elapsed < seconds, f"it may take {seconds} s"


def names(server, *words):
    with within(NAMED_SECONDS, f"/readyz says {' and '.join(map(repr, words))}"):
        eventually(lambda: all(word in readiness_of(server) for word in words), NAMED_SECONDS)


def runs_jobs(client, what):
    """One at a time, so that their reports meet several partitions."""
    with within(CURED_SECONDS, what):
        for _ in range(6):
            job = client.wait(submit(client, short_task(echo=what)).name, timeout=CURED_SECONDS)
            assert (job.result.check.message, job.attempt_count) == (what, 1)


def still_takes_direct_calls(server):
    with Client(server.address, patience=0) as client:
        request = CheckRequest(source={"puzzle": crossword()}, progress=RIGHT)
        assert client.checking.Check(request).verdict == VERDICT_RIGHT
    assert server.get("/servingz") == "serving\n"


def partition_from_postgres(folder, sandbox, program):
    """One replica of the jobs service is cut off, in a transaction that holds its app's lock."""
    far = "127.0.0.2"
    with Kafka(folder) as kafka, Postgres(folder, also_on=far) as postgres:
        cluster = Cluster(folder, kafka, postgres, ["jobs", "checking"], SETTINGS, program)
        url = cluster.settings["database_url"]
        victim = cluster.add("jobs", database_url=url.replace("127.0.0.1", far))
        with (
            cluster,
            Client(cluster.address) as client,
            Client(victim.address, patience=0, timeout=NAMED_SECONDS) as cut_off,
            psycopg.connect(url) as blocker,
            ThreadPoolExecutor() as threads,
        ):
            runs_jobs(cut_off, "before the cut, jobs run")
            blocker.execute("LOCK TABLE job_pieces IN EXCLUSIVE MODE")
            caught = threads.submit(submit, cut_off, short_task())
            waiting = (
                "SELECT 1 FROM pg_locks WHERE relation = 'job_pieces'::regclass AND NOT granted"
            )
            eventually(lambda: blocker.execute(waiting).fetchall())
            with sandbox.dropping(f"ip daddr {far}", f"ip saddr {far}"):
                blocker.rollback()
                with within(NAMED_SECONDS, "the lock is freed, and the caller is told"):
                    client.jobs.CreateBatch(pb.CreateBatchRequest(), timeout=NAMED_SECONDS)
                    assert caught.exception().reason == "DATABASE_UNAVAILABLE"
                names(victim, "database")
                still_takes_direct_calls(victim)
                runs_jobs(client, "the other replica runs jobs")
            with within(CURED_SECONDS, "the replica is ready again"):
                eventually(victim.is_ready, CURED_SECONDS)
                with Client(victim.address) as healed:
                    runs_jobs(healed, "it runs jobs")


def partition_from_kafka(folder, sandbox, program):
    """Kafka goes silent while a worker holds a lease, twice. The second time, it has moved."""
    old, new, runs, go = free_port(), free_port(), folder / "runs", folder / "go"
    cut = (f"tcp dport {old}", f"tcp sport {old}")
    settings = SETTINGS | {"kafka": f"127.0.0.1:{old},127.0.0.1:{new}"}
    roles = ["jobs", "checking", "solver"]
    with (
        Kafka(folder, old) as kafka,
        Postgres(folder) as postgres,
        Cluster(folder, kafka, postgres, roles, settings, program) as cluster,
        Client(cluster.address) as client,
    ):
        solve = submit(client, long_task(runs=runs, wait_for=go, echo="kept"))
        eventually(lambda: pids_in(runs))
        with sandbox.dropping(*cut):
            batch = sealed_batch(client, {str(n): short_task() for n in range(20)})
            names(cluster.servers[0], "broker")
        runs_jobs(client, "jobs run once the link is back")
        assert {job.state for job in ended_jobs(client, batch)} == {pb.JOB_STATE_SUCCEEDED}
        with sandbox.dropping(*cut):
            go.touch()
            kafka.kill()
            kafka.move(new)
            kafka.start()
            runs_jobs(client, "jobs run once the broker is at its new address")
            solve = client.wait(solve.name, timeout=CURED_SECONDS)
        assert (list(solve.result.solve_crossnumber.grid), len(pids_in(runs))) == (["kept"], 1)
        with sandbox.dropping(f"tcp dport {new}"):
            names(cluster.servers[1], "broker")
            still_takes_direct_calls(cluster.servers[1])


def _allow(kafka, resource, *operations):
    resources, codes = {"topic": 2, "group": 3}, {"read": 3, "write": 4, "create": 5}
    prefixed, allow = 4, 3

    async def create():
        admin = AIOKafkaAdminClient(bootstrap_servers=kafka.address)
        await admin.start()
        for operation in operations:
            acl = (resources[resource], "gridwork", prefixed, "User:gridwork", "*")
            reply = await admin._send_request(CreateAclsRequest(*acl, codes[operation], allow))
            assert reply.creation_responses[0][0] == 0, reply
        await admin.close()

    asyncio.run(create())


def missing_acl(folder, _sandbox, program):
    """The user, who signs in with SCRAM, is given the ACLs of docs/operations.md one by one."""
    port = free_port()
    login = "org.apache.kafka.common.security.scram.ScramLoginModule required;"
    properties = {
        "sasl.enabled.mechanisms": "SCRAM-SHA-256",
        "listener.name.sasl_plaintext.scram-sha-256.sasl.jaas.config": login,
        "authorizer.class.name": "org.apache.kafka.metadata.authorizer.StandardAuthorizer",
        "super.users": "User:ANONYMOUS",
    }
    settings = SETTINGS | {"kafka": f"127.0.0.1:{port}", "kafka_security": "SASL_PLAINTEXT"}
    settings |= {"kafka_sasl_mechanism": "SCRAM-SHA-256", "kafka_copies": 1}
    settings |= {"kafka_username": "gridwork", "kafka_password": "s3cr3t-pw"}
    broker = Kafka(folder, 0, {"SASL_PLAINTEXT": port}, properties, {"gridwork": "s3cr3t-pw"})
    with broker as kafka, Postgres(folder) as postgres, contextlib.ExitStack() as stops:
        cluster = Cluster(folder, kafka, postgres, ["jobs", "checking"], settings, program)
        stops.push(cluster.__exit__)
        jobs, worker = (server.launch() for server in cluster.servers)
        client = stops.enter_context(Client(cluster.address, patience=180))
        job = submit(client, short_task(echo="allowed"))
        eventually(lambda: '"serving"' in worker.log.read_text(), 180)
        prefix = cluster.settings["kafka_prefix"]
        names(jobs, "to make a topic", prefix, "ACL")
        _allow(kafka, "topic", "create", "read")
        names(worker, "GroupAuthorization", f"{prefix}.jobs.checking.v1")
        _allow(kafka, "group", "read")
        names(jobs, f"a record for {prefix}.jobs.checking.v1", "ACL")
        refusing = 'gridwork_dependency_refusing{dependency="broker"} 1'
        eventually(lambda: refusing in jobs.get("/metrics"), NAMED_SECONDS)
        _allow(kafka, "topic", "write")
        with within(CURED_SECONDS, "the job runs, and both servers are ready"):
            job = client.wait(job.name, timeout=CURED_SECONDS)
            eventually(lambda: jobs.is_ready() and worker.is_ready(), CURED_SECONDS)
        assert (job.result.check.message, job.attempt_count) == ("allowed", 1)


def _word_list(count):
    words = itertools.product(string.ascii_lowercase, repeat=5)
    return "\n".join("".join(word) for word in itertools.islice(words, count))


def full_disk(folder, sandbox, program):
    """The embedded server imports more than its disk holds, and then something else fills it."""
    too_many = import_request(_word_list(600_000))
    with (
        sandbox.disk(folder / "home", 30) as home,
        Server(folder, settings=SETTINGS | {"home": home}, program=program) as server,
        Client(server.address, patience=0) as client,
    ):

        def words_take_no_space():
            return sum(path.stat().st_size for path in home.glob("dictionary.*")) < MIB

        def save_progress():
            request = library_pb2.SaveProgressRequest(puzzle=name, player="a", progress=RIGHT)
            return client.library.SaveProgress(request)

        name = "puzzles/mini"
        stored = {"name": name, "puzzle": crossword()}
        client.library.CreatePuzzle(library_pb2.CreatePuzzleRequest(stored_puzzle=stored))
        load(client.dictionary, "cat\n")
        with pytest.raises(errors.ResourceExhaustedError, match="disk is full"):
            client.dictionary.ImportWords(too_many)
        assert words_take_no_space()
        save_progress()

        with Client(server.address) as patient:
            job = patient.wait(submit(patient, Task(import_words=too_many)).name, timeout=150)
        assert (job.failure.reason, job.attempt_count) == ("DISK_FULL", 1), job
        assert words_take_no_space()

        job = submit(client, Task(import_words=too_many))
        watch = client.jobs.WatchJob(pb.WatchJobRequest(name=job.name))
        next(state for state in watch if state.progress.fraction)
        cancel(client, job)
        with within(NAMED_SECONDS, "a cancelled import gives its space back"):
            eventually(words_take_no_space, NAMED_SECONDS)
        assert texts(match(client.dictionary, "...")) + texts(
            match(client.dictionary, ".....")
        ) == ["cat"]

        with sandbox.filled(home):
            with pytest.raises(errors.UnavailableError, match="disk is full"):
                submit(client, short_task(echo="x" * 16 * MIB))
            names(server, "disk is full")
            down = 'gridwork_dependency_up{dependency="disk"} 0'
            eventually(lambda: down in server.get("/metrics"), NAMED_SECONDS)
        save_progress()
        runs_jobs(client, "jobs run once there is room")


def full_disk_of_postgres(folder, sandbox, program):
    """The tables' disk fills during an import. PostgreSQL's own log is on another."""
    with Postgres(folder) as postgres, sandbox.disk(postgres.folder / "small", 30) as small:
        shutil.chown(small, postgres.folder.owner())
        with psycopg.connect(postgres.url(), autocommit=True) as connection:
            connection.execute(f"CREATE TABLESPACE small LOCATION '{small}'")
            connection.execute("CREATE DATABASE cramped TABLESPACE small")
        settings = SETTINGS | {"database_url": postgres.url("cramped")}
        with (
            Server(folder, settings=settings, program=program) as server,
            Client(server.address) as client,
        ):
            free = shutil.disk_usage(small).free
            with pytest.raises(errors.ResourceExhaustedError, match="disk is full"):
                load(client.dictionary, _word_list(600_000))
            print(f"  {(free - shutil.disk_usage(small).free) / MIB:.1f} MiB stay in the index")
            assert shutil.disk_usage(small).free > free / 3
            assert load(client.dictionary, _word_list(20_000)).imported_count == 20_000


CASES = (
    partition_from_postgres,
    partition_from_kafka,
    missing_acl,
    full_disk,
    full_disk_of_postgres,
)
