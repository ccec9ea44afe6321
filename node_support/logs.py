"""Python's logging, sent on to ROS, so that what the models and the runtime say reaches `/rosout`."""

import logging
import re
import time
from typing import Any

from stepgraph.task.errors import StepgraphError, missing_package

THROTTLE_SECONDS = 30.0
_RECENT_SECONDS = 60.0


def explain(error: Exception) -> str:
    """One line in place of a traceback."""
    if isinstance(error, ModuleNotFoundError):
        return missing_package(error.name or str(error))
    return str(error) if isinstance(error, StepgraphError) else f"{type(error).__name__}: {error}"


class RosLog(logging.Handler):
    """Also keeps the count of errors, and the latest trouble, for diagnostics."""

    def __init__(self, ros_logger: Any) -> None:
        super().__init__()
        self._ros = ros_logger
        self.errors = 0
        self.last_error = ""
        self.last_warning = ""
        self._error_at = -_RECENT_SECONDS
        package = logging.getLogger("stepgraph")
        package.handlers, package.propagate = [self], False
        package.setLevel(logging.INFO)

    @property
    def recent_error(self) -> bool:
        return time.monotonic() - self._error_at < _RECENT_SECONDS

    def emit(self, record: logging.LogRecord) -> None:
        text = re.sub(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]", " ", record.getMessage())
        # rclpy ties a severity to each line that logs, so each needs its own.
        if record.levelno >= logging.ERROR:
            self.errors, self.last_error, self._error_at = self.errors + 1, text, time.monotonic()
            self._ros.error(text)
        elif record.levelno >= logging.WARNING:
            self.last_warning = text
            self._ros.warning(text)
        else:
            self._ros.info(text)


class Throttle:
    """Lets each kind of message through now and then. Messages that differ only in numbers are one kind."""

    def __init__(self) -> None:
        self._said: dict[str, float] = {}

    def allows(self, message: str) -> bool:
        """Whether no message that differs only in its numbers was let through lately."""
        now, kind = time.monotonic(), re.sub(r"\d[\d,.]*", "", message)
        said = {key: at for key, at in self._said.items() if now - at < THROTTLE_SECONDS}
        self._said = {kind: now, **said}
        return kind not in said
