"""Started by the `python` plugin with one of these command lines.

SOCKET serve FILE CLASS [KEY VALUE]...
SOCKET imports FILE
"""

import importlib.util
import sys
from pathlib import Path

from headbench_channel import Channel, UsageError


def main() -> None:
    descriptor, command, file, *words = sys.argv[1:]
    sys.argv = [file]  # for files that parse a command line
    channel = Channel(int(descriptor))
    if command == "imports":
        from headbench_imports import own_modules

        return channel.send_texts(*map(str, own_modules(Path(file))), "")
    class_name, *words = words
    try:
        if importlib.util.find_spec("numpy") is None:
            raise UsageError(
                f"{sys.executable} has no NumPy; install it there, "
                "or choose another interpreter with python="
            )
        from headbench.loading import load_head
        from headbench.serving import serve

        serve(channel, load_head(Path(file), class_name, dict(zip(words[::2], words[1::2]))))
    except BaseException as error:
        channel.send_failure(error)


if __name__ == "__main__":
    main()
