"""Fixtures for every test: the shared data, real Kafka and PostgreSQL, servers, the command."""

import os
import subprocess

import pytest
from hypothesis import settings

from deploy.local import processes
from deploy.local.cluster import Cluster
from deploy.local.kafka import Kafka
from deploy.local.postgres import Postgres
from deploy.local.processes import MissingProgramError
from deploy.local.server import GRIDWORK, Server, environment
from gridwork.client import Client
from gridwork.runtime.roles import ROLES
from tests.support.faults import PROGRAM
from tests.support.paths import SHARED

SHARED_SETTINGS = {"max_attempts": 3, "retry_seconds": 0.1}
SHARED_SETTINGS |= {"webhook_networks": "127.0.0.1", "webhook_retry_seconds": 1e-6}
# The browser, the manual's examples, outages, fresh installs and other languages' clients.
JOURNEYS = (
    "tests/player/",
    "tests/docs/test_pages.py::test_what_a_page_shows_runs",
    "tests/chaos/",
    "tests/packaging/test_installs.py::test_an_install",
    "tests/client/test_examples.py",
)
_IDLE_AFTER_THEIR_GROUP = []

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# A port is chosen well before it is bound, so no two xdist workers may choose from the same ones.
_WORKER = int(os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw"))
processes.PORTS = processes.PORTS[_WORKER :: int(os.environ.get("PYTEST_XDIST_WORKER_COUNT", 1))]


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    report = yield
    _fail_if_skipped(report)
    return report


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    report = yield
    _fail_if_skipped(report)
    return report


def _fail_if_skipped(report):
    if report.skipped and os.environ.get("FAIL_ON_SKIP"):
        report.outcome = "failed"
        report.longrepr = f"skipped, with FAIL_ON_SKIP set: {report.longrepr}"


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """One xdist worker takes all that needs the broker, so that only one is started."""
    for item in items:
        if item.nodeid.startswith(JOURNEYS):
            item.add_marker(pytest.mark.journey)
        parameters = getattr(item, "callspec", None) and item.callspec.params
        if "kafka" in item.fixturenames or (parameters or {}).get("deployment") == "cluster":
            item.add_marker(pytest.mark.xdist_group("kafka"))


def _is_with_kafka(item):
    return any(mark.args == ("kafka",) for mark in item.iter_markers("xdist_group"))


@pytest.hookimpl(trylast=True)
def pytest_runtest_teardown(item, nextitem):
    """An idle cluster takes a third of a core, so it stops when its xdist group ends."""
    if hasattr(item.config, "workerinput") and nextitem and not _is_with_kafka(nextitem):
        while _IDLE_AFTER_THEIR_GROUP:
            _IDLE_AFTER_THEIR_GROUP.pop().__exit__()


@pytest.fixture(scope="session")
def shared():
    if not (SHARED / "crosswords").is_dir():
        pytest.skip("no test corpus: put the project's `shared` folder beside this checkout")
    return SHARED


def _running(kind, tmp_path_factory):
    try:
        process = kind(tmp_path_factory.mktemp(kind.__name__.lower()))
    except MissingProgramError as error:
        pytest.skip(str(error))
    with process:
        yield process


@pytest.fixture(scope="session")
def kafka(tmp_path_factory):
    for broker in _running(Kafka, tmp_path_factory):
        _IDLE_AFTER_THEIR_GROUP.append(broker)
        yield broker


@pytest.fixture(scope="session")
def postgres(tmp_path_factory):
    yield from _running(Postgres, tmp_path_factory)


@pytest.fixture(params=["sqlite", "postgres"])
def database_url(request):
    """An empty database of each kind; the URL is empty for SQLite."""
    if request.param == "sqlite":
        return ""
    return request.getfixturevalue("postgres").new_database()


@pytest.fixture(scope="session")
def embedded(tmp_path_factory):
    with Server(
        tmp_path_factory.mktemp("embedded"),
        settings=SHARED_SETTINGS | {"slots": 2},
        program=PROGRAM,
    ) as server:
        yield server


@pytest.fixture(scope="session")
def cluster(tmp_path_factory, kafka, postgres):
    """Each service in its own process, with two replicas of jobs, solver and dictionary."""
    roles = [*ROLES, "jobs", "solver", "dictionary"]
    with Cluster(
        tmp_path_factory.mktemp("cluster"),
        kafka,
        postgres,
        roles,
        SHARED_SETTINGS | {"slots": 1},
        PROGRAM,
    ) as running:
        _IDLE_AFTER_THEIR_GROUP.append(running)
        yield running


@pytest.fixture(scope="session", params=["embedded", "cluster"])
def deployment(request):
    """Each way to run Gridwork. Both have no keys, and are shared by all tests."""
    return request.getfixturevalue(request.param)


@pytest.fixture
def client(deployment):
    with Client(deployment.address, api_key="") as connected:
        yield connected


@pytest.fixture
def gridwork(tmp_path):
    """Runs the command, with a data folder of its own. It must never show a traceback."""

    def run(*arguments, stdin=None, text=True, **overrides):
        finished = subprocess.run(
            [*GRIDWORK, *map(str, arguments)],
            input=stdin,
            stdin=subprocess.DEVNULL if stdin is None else None,
            capture_output=True,
            text=text,
            env=environment({"home": tmp_path / "gridwork-home", **overrides}),
            cwd=tmp_path,
        )
        assert "Traceback" not in str(finished.stderr), finished.stderr
        return finished

    return run
