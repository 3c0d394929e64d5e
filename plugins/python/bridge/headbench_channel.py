"""The socket to the plugin. Outside the package, so that it can report a missing NumPy.

Every message is three texts, each led by its length: a kind, a name and a value. A request gets any
number of notices, and then an "answer", a "mistake" or an "exception".
"""

import os
import socket
import struct
import threading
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
        self._sending = threading.Lock()  # the user's threads may report progress
        os.register_at_fork(after_in_child=self._socket.close)

    def receive_into(self, missing: memoryview) -> None:
        while missing:
            count = self._socket.recv_into(missing)
            if count == 0:
                os._exit(0)  # the plugin has gone
            missing = missing[count:]

    def receive(self, size: int) -> bytearray:
        data = bytearray(size)
        self.receive_into(memoryview(data))
        return data

    def receive_numbers(self, count: int) -> tuple[int, ...]:
        return struct.unpack(f"{count}Q", self.receive(8 * count))

    def notify(self, kind: str, name: str = "", value: str = "", *, result: bytes = b"") -> None:
        texts = (sized(text.encode(errors="replace")) for text in (kind, name, value))
        with self._sending:
            self._socket.sendall(b"".join(texts))
            if result:
                self._socket.sendall(result)

    def answer(self, result: bytes = b"") -> None:
        self.notify("answer", result=result)

    def send_failure(self, error: BaseException) -> None:
        if isinstance(error, UsageError):
            self.notify("mistake", str(error))
        else:
            self.notify("exception", *describe(error))
        # A request may be half sent, and the user's threads may keep this process alive.
        self._socket.close()


def sized(data: bytes) -> bytes:
    return struct.pack("Q", len(data)) + data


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
