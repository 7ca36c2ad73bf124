import threading

import pytest

from gridwork import errors
from gridwork.v1 import jobs_pb2
from gridwork.v1 import webhooks_pb2 as pb
from gridwork.v1.tasks_pb2 import Task
from tests.support.faults import short_task
from tests.support.jobs import sealed_batch, submit
from tests.support.receiver import Receiver
from tests.support.waiting import eventually


def deliveries(client, webhook, state):
    request = pb.ListWebhookDeliveriesRequest(webhook=webhook.name, state=f"STATE_{state}")
    return list(client.webhooks.ListWebhookDeliveries(request).deliveries)


def heard(receiver, webhook, kind, name):
    return [data for data in receiver.events(webhook.secret, kind).values() if data["name"] == name]


def test_the_end_of_a_job_and_of_a_batch_is_sent_signed(client, listen):
    receiver, webhook = listen()
    job = submit(client, short_task(refuse="no good"))
    batch = sealed_batch(client, {key: short_task() for key in "abc"})
    empty = client.jobs.CreateBatch(jobs_pb2.CreateBatchRequest())
    client.jobs.CancelBatch(jobs_pb2.CancelBatchRequest(name=empty.name))
    (ended,) = eventually(lambda: heard(receiver, webhook, "job.ended", job.name))
    assert (ended["state"], ended["failure"]["message"]) == ("JOB_STATE_FAILED", "no good")
    (ended,) = eventually(lambda: heard(receiver, webhook, "batch.ended", batch.name))
    assert ended["succeededCount"] == "3"
    eventually(lambda: heard(receiver, webhook, "batch.ended", empty.name))
    assert not any(
        "batch" in data for data in receiver.events(webhook.secret, "job.ended").values()
    )
    assert client.webhooks.GetWebhook(pb.GetWebhookRequest(name=webhook.name)).secret == ""
    assert "send_webhook" not in str(client.jobs.ListJobs(jobs_pb2.ListJobsRequest()))


def test_a_failed_delivery_is_retried_logged_and_replayed(client, listen):
    receiver, webhook = listen(500, event_types=["batch.ended"])
    sealed_batch(client, {"a": short_task()})
    (failed,) = eventually(lambda: deliveries(client, webhook, "FAILED"))
    assert [attempt.status for attempt in failed.attempts] == [500] * 10
    receiver.answer = 200
    client.webhooks.ReplayWebhookDelivery(pb.ReplayWebhookDeliveryRequest(name=failed.name))
    (sent,) = eventually(lambda: deliveries(client, webhook, "DELIVERED"))
    assert (len(sent.attempts), sent.body.encode()) == (11, receiver.requests[-1][1])
    assert list(receiver.events(webhook.secret, "batch.ended")) == [sent.event_id]


def test_a_receiver_that_is_gone_pauses_its_webhook_and_its_events_wait(client, listen):
    receiver, webhook = listen(410, event_types=["batch.ended"])
    sealed_batch(client, {"a": short_task()})
    eventually(lambda: client.webhooks.GetWebhook(pb.GetWebhookRequest(name=webhook.name)).paused)
    receiver.answer = 200
    assert len(deliveries(client, webhook, "PENDING")) == len(receiver.requests) == 1
    resume = {"webhook": {"name": webhook.name}, "update_mask": {"paths": ["paused"]}}
    client.webhooks.UpdateWebhook(pb.UpdateWebhookRequest(**resume))
    eventually(lambda: deliveries(client, webhook, "DELIVERED"))


def test_slow_receivers_hold_up_neither_another_webhook_nor_a_job(client, listen):
    release = threading.Event()
    slow = [listen(lambda _: release.wait(60) and 200) for _ in range(5)]
    quick, webhook = listen()
    try:
        submit(client, short_task())
        eventually(lambda: all(receiver.requests for receiver, _ in slow))
        job = submit(client, short_task())
        eventually(lambda: heard(quick, webhook, "job.ended", job.name))
        waiting = [row for _, each in slow for row in deliveries(client, each, "PENDING")]
        assert len(waiting) >= 10
        assert not any(row.attempts for row in waiting)
    finally:
        release.set()


def test_what_cannot_be_sent_is_refused(client):
    with Receiver(host="127.0.0.2") as unlisted, Receiver() as listed:
        for settings, cause in (
            ({"url": unlisted.url}, "GRIDWORK_WEBHOOK_NETWORKS"),
            ({"url": listed.url.replace("http", "ftp")}, "https or http"),
            ({"url": listed.url + "\0"}, "https or http"),
            ({"url": listed.url, "secret": "short"}, "whsec_"),
            ({"url": listed.url, "event_types": ["job.began"]}, "job.ended"),
        ):
            with pytest.raises(errors.InvalidInputError, match=cause):
                client.webhooks.CreateWebhook(pb.CreateWebhookRequest(webhook=settings))
    with pytest.raises(errors.InvalidInputError, match="set one of"):
        submit(client, Task(send_webhook={"webhook": "webhooks/a"}))
