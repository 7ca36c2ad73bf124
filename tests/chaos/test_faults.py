"""The fault suite's short form: every fault, with fewer jobs in flight."""

import pytest

from gridwork import errors
from tests.chaos.suite import run_cluster, run_embedded


@pytest.mark.timeout(900)
@pytest.mark.usefixtures("kafka", "postgres")  # So that it is skipped where they cannot run.
def test_no_job_is_lost_in_a_cluster(tmp_path):
    run_cluster(tmp_path, in_flight=200)


def test_no_job_is_lost_when_the_embedded_server_is_killed(tmp_path):
    run_embedded(tmp_path, in_flight=200)


def test_the_suite_fails_with_no_sweeper(tmp_path):
    # Three times the lease, which is when the sweeper would have sent the job again.
    with pytest.raises(errors.DeadlineExceededError):
        run_embedded(tmp_path, in_flight=10, seconds=12, sweeper=False, lease_seconds=4)
