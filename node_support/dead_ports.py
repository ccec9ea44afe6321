"""A way round a Fast DDS fault that can leave a node deaf after `kill -9` (eProsima/Fast-DDS#5053, #2811).

A new process takes over a dead one's shared-memory port, whose files the processes that lived on keep
deleting and making anew. So each node marks its port until it ends in good order, and the next one holds the
UDP twin of every marked port, which sends Fast DDS on to another.
"""

import re
import socket
from contextlib import suppress
from pathlib import Path

_FOLDER = Path("/dev/shm")
_FIRST_PORT, _PORTS_A_DOMAIN = 7400, 250
_MOST_AVOIDED = 12  # discovery on localhost looks at only 32 participants


class DeadPorts:
    """Make it before the first node, and keep it. With another DDS it finds nothing to do."""

    def __init__(self, domain: int) -> None:
        first = _FIRST_PORT + _PORTS_A_DOMAIN * domain
        self._ports = range(first, first + _PORTS_A_DOMAIN)
        self._held: list[socket.socket] = []
        self._own: list[int] = []
        marked = []
        for port in self._ports:
            with suppress(OSError):
                marked.append((_mark(port).stat().st_mtime, port))
        for _, port in sorted(marked, reverse=True):
            with suppress(OSError):  # its owner is alive
                self._hold(port)

    def mark_own(self) -> None:
        """Once the node is made, it has its port's lock file open."""
        for file in Path("/proc/self/fd").glob("*"):
            with suppress(OSError):
                lock = re.fullmatch(r"fastrtps_port(\d+)_el", file.readlink().name)
                if lock and (port := int(lock[1])) in self._ports:
                    _mark(port).touch()
                    self._own.append(port)

    def unmark_own(self) -> None:
        for port in self._own:
            _mark(port).unlink(missing_ok=True)

    def _hold(self, port: int) -> None:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as holder:
            holder.bind(("127.0.0.1", port - 1))  # a participant's discovery port, from which the rest follow
            if len(self._held) < _MOST_AVOIDED:
                self._held.append(holder.dup())
            else:
                _mark(port).unlink()


def _mark(port: int) -> Path:
    return _FOLDER / f"stepgraph_port{port}"
