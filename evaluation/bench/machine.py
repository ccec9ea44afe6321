"""What the figures were measured on."""

import platform
import re
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path


@dataclass(frozen=True)
class Machine:
    device: str
    hardware: str
    threads: int
    software: str


def describe_machine(device: str, precision: str) -> Machine:
    """Raises ModelError if it has no such device, or the device no such precision."""
    import torch

    from stepgraph.models.device import pick_device
    from stepgraph.models.precision import pick_precision

    place = pick_device(device)
    pick_precision(precision, place)
    hardware = torch.cuda.get_device_name(place) if place.type == "cuda" else _processor()
    software = ", ".join(f"{name} {version(name)}" for name in ("torch", "transformers"))
    return Machine(str(place), hardware, torch.get_num_threads(), software)


def _processor() -> str:
    info = Path("/proc/cpuinfo")
    names = re.findall(r"model name\s*: (.*)", info.read_text()) if info.exists() else []
    return names[0] if names else platform.machine()
