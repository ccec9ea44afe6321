"""A way round a Fast DDS fault that can leave a node deaf after `kill -9` (eProsima/Fast-DDS#5053, #2811).

A new process takes over a dead one's shared-memory port and makes its segment anew, while the processes
that lived on go on writing to the old one. Holding the dead port's lock makes Fast DDS take the next port.
"""

import fcntl
import os
from contextlib import suppress
from pathlib import Path

_FIRST_PORT, _PORTS_A_DOMAIN = 7400, 250
_MOST_AVOIDED = 40  # Fast DDS tries a hundred ports, and living processes need some


def avoid_dead_ports(domain: int) -> None:
    """Call this before the first node is made. The locks last as long as the process."""
    first = _FIRST_PORT + _PORTS_A_DOMAIN * domain
    dead = []
    for port in range(first, first + _PORTS_A_DOMAIN):
        segment = Path(f"/dev/shm/fastrtps_port{port}")
        if not segment.exists():
            continue
        with suppress(OSError):  # it was closed in good order, or it is another user's
            lock = os.open(f"{segment}_el", os.O_RDONLY)
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
                dead.append(lock)
            except BlockingIOError:
                os.close(lock)
    for oldest in sorted(dead, key=lambda lock: os.fstat(lock).st_mtime)[:-_MOST_AVOIDED]:
        os.close(oldest)
