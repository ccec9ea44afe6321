"""A way round a Fast DDS fault that can leave a node deaf after `kill -9` (eProsima/Fast-DDS#5053, #2811).

A new process takes over a dead one's shared-memory port, whose segment the processes that lived on are still
writing to, deleting and making anew. Fast DDS moves on to the next ports if it finds the UDP one taken.
"""

import socket
import time
from contextlib import suppress
from pathlib import Path

_FIRST_PORT, _PORTS_A_DOMAIN = 7410, 250
_PARTICIPANTS = 32  # discovery on localhost looks no further
_MOST_AVOIDED = 16
_RECENT_SECONDS = 60  # others write to a dead participant until its lease of 20 s ends


def hold_dead_ports(domain: int) -> list[socket.socket]:
    """Call this before the first node is made, and keep what it returns."""
    first, suspects, held = _FIRST_PORT + _PORTS_A_DOMAIN * domain, [], []
    for port in range(first, first + 2 * _PARTICIPANTS, 2):
        segment = Path(f"/dev/shm/fastrtps_port{port + 1}")
        with suppress(OSError):
            age = time.time() - segment.stat().st_mtime
            if age < _RECENT_SECONDS or Path(f"{segment}_el").exists():  # a lock is left only by a kill
                suspects.append((age, port))
    for _, port in sorted(suspects):
        if len(held) < _MOST_AVOIDED:
            holder = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
            try:
                holder.bind(("127.0.0.1", port))
                held.append(holder)
            except OSError:  # its owner is alive
                holder.close()
    return held
