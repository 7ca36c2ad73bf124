"""The transport of a cluster: Apache Kafka, through aiokafka."""

import asyncio
import contextlib
import ssl
from collections.abc import AsyncIterator
from typing import Any

import structlog
from aiokafka import AIOKafkaConsumer, AIOKafkaProducer
from aiokafka.admin import AIOKafkaAdminClient, NewTopic
from aiokafka.errors import KafkaError, TopicAlreadyExistsError, for_code

from gridwork.errors import UnavailableError
from gridwork.limits import MIB
from gridwork.runtime import metrics
from gridwork.runtime.settings import Settings
from gridwork.runtime.tasks import TASK_KINDS
from gridwork.runtime.transport import DEAD_TOPIC, RESULTS_TOPIC, job_topic

log = structlog.get_logger(__name__)

_REQUEST_SECONDS = 10
_HOUR_MS = 3_600_000


@contextlib.asynccontextmanager
async def _reaching_broker(seconds: float | None) -> AsyncIterator[None]:
    try:
        async with asyncio.timeout(seconds):
            yield
    except (KafkaError, OSError) as error:
        raise UnavailableError(f"Kafka is not available: {error!r}") from None


async def _stop(client: Any) -> None:
    """Closing waits for the broker, which may be the reason for closing."""
    with contextlib.suppress(UnavailableError):
        async with _reaching_broker(3):
            await (client.stop() if hasattr(client, "stop") else client.close())


def connection_options(settings: Settings) -> dict[str, Any]:
    options: dict[str, Any] = {
        "bootstrap_servers": settings.kafka,
        "client_id": "gridwork",
        "security_protocol": settings.kafka_security,
    }
    if settings.kafka_security.endswith("SSL"):
        options["ssl_context"] = context = ssl.create_default_context(cafile=settings.kafka_ca)
        if settings.kafka_cert:
            context.load_cert_chain(settings.kafka_cert, settings.kafka_key)
    if settings.kafka_security.startswith("SASL"):
        options["sasl_mechanism"] = settings.kafka_sasl_mechanism
        options["sasl_plain_username"] = settings.kafka_username
        options["sasl_plain_password"] = settings.kafka_password.get_secret_value()
    return options


class KafkaTransport:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.options = connection_options(settings)
        self._producer: Any = None
        self._connecting = asyncio.Lock()

    def full_name(self, topic: str) -> str:
        return f"{self.settings.kafka_prefix}.{topic}"

    async def publish(
        self, topic: str, record: bytes, *, partition: int | None = None, key: str = ""
    ) -> None:
        producer = await self.connected()
        async with _reaching_broker(_REQUEST_SECONDS):
            await producer.send_and_wait(
                self.full_name(topic), record, key=key.encode() or None, partition=partition
            )

    def subscribe(self, topic: str) -> "KafkaSubscription":
        return KafkaSubscription(self, topic)

    async def ping(self) -> None:
        producer = await self.connected()
        async with _reaching_broker(3):
            await producer.client.fetch_all_metadata()

    async def drain(self) -> None:
        """Kafka keeps what it has acknowledged."""

    async def close(self) -> None:
        if self._producer is not None:
            await _stop(self._producer)

    async def connected(self) -> Any:
        """The producer, once the topics exist."""
        async with self._connecting:
            if self._producer is None:
                # Not idempotent: that mode retries for ever, and a repeated record is harmless.
                producer = AIOKafkaProducer(
                    acks="all",
                    request_timeout_ms=_REQUEST_SECONDS * 1000,
                    # The broker is the one to judge a record that is being buried.
                    max_request_size=64 * MIB,
                    **self.options,
                )
                try:
                    async with _reaching_broker(2 * _REQUEST_SECONDS):
                        await self._create_topics()
                        await producer.start()
                except BaseException:
                    await _stop(producer)
                    raise
                self._producer = producer
        return self._producer

    async def _create_topics(self) -> None:
        admin = AIOKafkaAdminClient(**self.options)
        try:
            await admin.start()
            existing = await admin.list_topics()
            copies = min(3, len((await admin.describe_cluster())["brokers"]))
            missing = [topic for topic in self._topics(copies) if topic.name not in existing]
            if missing:
                for _, code, *_ in (await admin.create_topics(missing)).topic_errors:
                    if code not in (0, TopicAlreadyExistsError.errno):
                        raise for_code(code)
        finally:
            await _stop(admin)

    def _topics(self, copies: int) -> list[Any]:
        # The job table holds the backlog, so a record is of no use for long.
        brief = {"retention.ms": str(6 * _HOUR_MS), "segment.ms": str(_HOUR_MS)}
        services = sorted({kind.service for kind in TASK_KINDS.values()})
        busy = [RESULTS_TOPIC, *map(job_topic, services)]
        partitions = self.settings.kafka_partitions
        roomy = {"max.message.bytes": str(64 * MIB)}
        return [
            NewTopic(self.full_name(DEAD_TOPIC), 1, copies, topic_configs=roomy),
            *(NewTopic(self.full_name(t), partitions, copies, topic_configs=brief) for t in busy),
        ]


class KafkaSubscription:
    def __init__(self, transport: KafkaTransport, topic: str) -> None:
        self._transport = transport
        self._topic = topic
        self._consumer: Any = None
        metrics.DEAD_RECORDS.labels(topic)

    @property
    def partitions(self) -> list[int]:
        owned = self._consumer.assignment() if self._consumer else ()
        return sorted(partition.partition for partition in owned)

    async def poll(self) -> list[bytes]:
        try:
            async with _reaching_broker(None):
                if self._consumer is None:
                    await self._join()
                # Its own timeout, because cancelling getmany turns aiokafka's poll check off.
                fetched = await self._consumer.getmany(timeout_ms=1000, max_records=64)
        except UnavailableError:
            await self.close()
            raise
        lag = sum(
            max(0, (self._consumer.highwater(partition) or 0) - records[-1].offset - 1)
            for partition, records in fetched.items()
            if partition in self._consumer.assignment()
        )
        metrics.CONSUMER_LAG.labels(self._topic).set(lag)
        return [record.value or b"" for records in fetched.values() for record in records]

    async def commit(self) -> None:
        try:
            async with _reaching_broker(_REQUEST_SECONDS):
                await self._consumer.commit()
        except UnavailableError as error:
            log.debug("offsets not committed", topic=self._topic, cause=str(error))

    async def close(self) -> None:
        consumer, self._consumer = self._consumer, None
        if consumer is not None:
            await _stop(consumer)

    async def _join(self) -> None:
        await self._transport.connected()
        settings, name = self._transport.settings, self._transport.full_name(self._topic)
        self._consumer = AIOKafkaConsumer(
            name,
            group_id=name,
            enable_auto_commit=False,
            auto_offset_reset="earliest",
            session_timeout_ms=int(settings.kafka_session_seconds * 1000),
            heartbeat_interval_ms=1000,
            max_poll_interval_ms=int(settings.kafka_poll_interval_seconds * 1000),
            **self._transport.options,
        )
        await self._consumer.start()
