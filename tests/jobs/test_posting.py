"""The address guard. Each name comes from a stand-in resolver, and leads to our own server."""

import socket
from ipaddress import ip_address, ip_network

import pytest

from gridwork.jobs.webhooks.addresses import AddressGuard
from gridwork.jobs.webhooks.posting import Poster, new_secret
from tests.support.certificates import self_signed
from tests.support.receiver import Receiver

ALLOWED = "127.0.0.2"


def poster(*answers, authority=None):
    remaining = list(answers)
    return Poster(AddressGuard([ip_network(ALLOWED)], lambda _: remaining.pop(0)), 5, authority)


async def post(sender, receiver, host="localhost", scheme="http"):
    return await sender.post(f"{scheme}://{host}:{receiver.port}/a?b", new_secret(), "id", "{}")


def test_only_public_addresses_pass():
    """This is arithmetic on addresses, with no socket."""
    special = """0.0.0.0 10.1.2.3 100.64.0.1 127.9.9.9 169.254.1.1 172.16.0.1 192.0.0.100
        192.168.1.1 224.0.0.1 255.255.255.255 :: ::1 ::127.0.0.1 ::ffff:10.0.0.1
        64:ff9b::10.0.0.1 64:ff9b:1::1 2002:7f00:1:: 2001::1 fc00::1 fe80::1 fec0::1 ff02::1"""
    public = "11.0.0.1 ::ffff:11.0.0.1 64:ff9b::11.0.0.1 2a00::1"
    passing = [a for a in f"{special} {public}".split() if AddressGuard([]).permits(ip_address(a))]
    assert passing == public.split()


async def test_a_name_whose_answer_changes_is_checked_and_pinned_for_each_request():
    with Receiver(host=ALLOWED) as outer, Receiver(port=outer.port) as inner:
        sender = poster([ALLOWED], ["127.0.0.1"], [ALLOWED, "127.0.0.1"])
        first, second, mixed = [await post(sender, outer) for _ in range(3)]
    assert (first.status, first.error) == (204, "")
    assert all("private" in attempt.error for attempt in (second, mixed))
    assert [headers["host"] for headers, _ in outer.requests] == [f"localhost:{outer.port}"]
    assert inner.requests == []


async def test_neither_a_redirect_nor_a_proxy_leads_past_the_guard(monkeypatch):
    with Receiver() as inner, Receiver(307, ALLOWED, location=inner.url) as outer:
        monkeypatch.setenv("ALL_PROXY", inner.url)
        attempt = await post(poster([ALLOWED], ["127.0.0.1"]), outer)
    assert (attempt.status, inner.requests) == (307, [])
    assert "redirect" in attempt.error


@pytest.mark.parametrize(("host", "status"), [("localhost", 204), (ALLOWED, 0)])
async def test_a_certificate_is_checked_against_the_name_in_the_url(host, status, tmp_path):
    certificate = self_signed(tmp_path)
    with Receiver(host=ALLOWED, certificate=certificate) as receiver:
        attempt = await post(poster([ALLOWED], authority=certificate[0]), receiver, host, "https")
    assert (attempt.status, "CERTIFICATE" in attempt.error) == (status, not status)


def test_the_receiver_passes_over_a_request_whose_sender_was_killed():
    with Receiver() as receiver, socket.create_connection(("127.0.0.1", receiver.port)) as sender:
        sender.sendall(b"POST /hook HTTP/1.1\r\ncontent-length: 9\r\n\r\n")
        sender.shutdown(socket.SHUT_WR)
        assert (sender.recv(100), receiver.requests) == (b"", [])
