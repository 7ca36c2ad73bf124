"""Reads the results topic into the job table."""

from asyncio import to_thread
from functools import partial

import structlog

from gridwork.jobs.leases import record_report
from gridwork.jobs.store import JobStore
from gridwork.runtime.retrying import until_available
from gridwork.runtime.transport import RESULTS_TOPIC, Transport, decode_or_bury
from gridwork.v1.leases_pb2 import Report

log = structlog.get_logger(__name__)


async def collect_forever(store: JobStore, transport: Transport) -> None:
    subscription = transport.subscribe(RESULTS_TOPIC)
    try:
        while True:
            records = await until_available("reading results", subscription.poll)
            for record in records:
                report = await decode_or_bury(
                    transport, RESULTS_TOPIC, record, Report, "delivery_id"
                )
                if report is not None:
                    await _record(store, report)
            # Only after the database has: a crash in between repeats a report, and never drops it.
            if records:
                await subscription.commit()
    finally:
        await subscription.close()


async def _record(store: JobStore, report: Report) -> None:
    try:
        await until_available("storing results", partial(to_thread, record_report, store, report))
    except Exception as error:
        # It must not hold up its partition. Its lease runs out, and its jobs are tried again.
        log.error("report not stored", delivery=report.delivery_id, exc_info=error)
