"""A network and disks of a case's own, in which it can cut links and run out of space."""

import errno
import os
import subprocess
from contextlib import contextmanager

# The command that runs another in a sandbox.
UNSHARE = ["unshare", "--net", "--mount"]
if os.geteuid():
    UNSHARE += ["--map-current-user", "--keep-caps"]


def _run(*command, **options):
    path = f"{os.environ['PATH']}:/usr/sbin:/sbin"
    environment = os.environ | {"PATH": path}
    return subprocess.check_output(command, text=True, env=environment, **options)


def obstacle():
    """Why there can be no sandbox on this machine, if there cannot."""
    try:
        _run(*UNSHARE, "nft", "list", "tables", stderr=subprocess.STDOUT)
    except (OSError, subprocess.CalledProcessError):
        return "no sandbox: it needs Linux namespaces, and `apt-get install iproute2 nftables`"
    return ""


class Sandbox:
    """For a process that `UNSHARE` has started. It refuses to touch any other network."""

    def __init__(self):
        if _run("ip", "-oneline", "link", "show", "up"):
            raise RuntimeError("this is not a new network namespace")
        _run("ip", "link", "set", "lo", "up")

    @contextmanager
    def dropping(self, *matches):
        """Packets that match vanish on arrival, so that their sender hears nothing."""
        rules = "".join(f"{match} drop;" for match in matches)
        chain = f"chain input {{ type filter hook input priority 0; {rules} }}"
        _run("nft", "--file", "-", input=f"table ip cut {{\n{chain}\n}}\n")
        try:
            yield
        finally:
            _run("nft", "delete", "table", "ip", "cut")

    @contextmanager
    def disk(self, folder, megabytes):
        folder.mkdir()
        _run("mount", "--types", "tmpfs", "--options", f"size={megabytes}m", "tmpfs", folder)
        try:
            yield folder
        finally:
            _run("umount", "--lazy", folder)

    @contextmanager
    def filled(self, disk):
        """Writes until the disk refuses: a server's work changes the room while it is measured."""
        hog = disk / "hog"
        try:
            with hog.open("wb", buffering=0) as file:
                while True:
                    file.write(bytes(65536))
        except OSError as error:
            if error.errno != errno.ENOSPC:
                raise
        yield
        hog.unlink()
