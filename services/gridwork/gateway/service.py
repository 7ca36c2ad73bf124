"""The gateway's routes."""

from gridwork.runtime.service import Host, Service


def build(host: Host) -> Service:
    return Service()
