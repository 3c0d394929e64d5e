"""What the user's code may tell headbench. From a child process, these do nothing."""

import os
import time
from typing import Optional

from headbench_channel import Channel

_channel: Optional[Channel] = None
_next_progress = 0.0


def connect(channel: Optional[Channel]) -> None:
    global _channel
    _channel = channel


os.register_at_fork(after_in_child=lambda: connect(None))


def progress(done: float) -> None:
    """Reports how much of `fit` is done, from 0 to 1."""
    global _next_progress
    if _channel and time.monotonic() >= _next_progress:
        _next_progress = time.monotonic() + 0.1
        _channel.notify("progress", "", str(float(done)))


def record(name: str, value: object) -> None:
    """Stores a fact with the cell. Tables show "parameters", "updates" and "encoder"."""
    if _channel:
        _channel.notify("fact", name, str(value))
