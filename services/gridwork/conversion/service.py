"""The ConversionService."""

from gridwork.runtime.service import Host, Service


def build(host: Host) -> Service:
    return Service({"ConversionService": object()})
