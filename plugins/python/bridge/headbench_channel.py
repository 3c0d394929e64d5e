"""The socket to the plugin. Outside the package, so that it can report a missing NumPy.

Every reply starts with two texts, each led by its length: a failure and its traceback.
Both are empty on success.
"""

import os
import socket
import struct
import traceback
from pathlib import Path

BRIDGE = os.path.dirname(__file__)


class UsageError(Exception):
    """A mistake that its message explains, with no need for a traceback."""


class Channel:
    def __init__(self, descriptor: int) -> None:
        self._socket = socket.socket(fileno=descriptor)
        # A child that kept the socket open would hide this process's death from the plugin.
        self._socket.set_inheritable(False)
        os.register_at_fork(after_in_child=self._socket.close)

    def receive(self, size: int) -> bytearray:
        data = bytearray(size)
        missing = memoryview(data)
        while missing:
            count = self._socket.recv_into(missing)
            if count == 0:
                os._exit(0)  # the plugin has gone
            missing = missing[count:]
        return data

    def receive_numbers(self, count: int) -> tuple[int, ...]:
        return struct.unpack(f"{count}Q", self.receive(8 * count))

    def send_success(self, result: bytes = b"") -> None:
        self.send_texts("", "")
        self._socket.sendall(result)

    def send_failure(self, error: BaseException) -> None:
        if isinstance(error, UsageError):
            self.send_texts(str(error), "")
        else:
            self.send_texts(*describe(error))
        # A request may be half sent, and the user's threads may keep this process alive.
        self._socket.close()

    def send_texts(self, *texts: str) -> None:
        for text in texts:
            data = text.encode(errors="replace")
            self._socket.sendall(struct.pack("Q", len(data)) + data)


def describe(error: BaseException) -> tuple[str, str]:
    """A line that ends in the exception, and the traceback from the user's first frame on."""
    frames = error.__traceback__
    while frames and frames.tb_frame.f_code.co_filename.startswith(BRIDGE):
        frames = frames.tb_next
    if isinstance(error, SystemExit):
        line = f"called sys.exit({error.code!r})"
    else:
        line = " ".join(f"{type(error).__name__}: {error}".split()).removesuffix(":")
    if frames:
        code = frames.tb_frame.f_code
        line = f"{Path(code.co_filename).name}, line {frames.tb_lineno}, in {code.co_name}: {line}"
    return line, "".join(traceback.format_exception(type(error), error, frames))
