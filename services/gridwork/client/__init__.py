"""Typed clients of a Gridwork server, sync and async."""

from gridwork.client.aio import AsyncClient
from gridwork.client.sync import Client

__all__ = ["AsyncClient", "Client"]
