"""The DictionaryService."""

from gridwork.runtime.service import Host, Service


def build(host: Host) -> Service:
    return Service({"DictionaryService": object()})
