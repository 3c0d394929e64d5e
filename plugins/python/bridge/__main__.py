"""Started by the `python` plugin with the arguments SOCKET FILE CLASS [KEY VALUE]..."""

import importlib.util
import sys
from pathlib import Path

from headbench_channel import Channel, UsageError


def main() -> None:
    descriptor, file, class_name, *words = sys.argv[1:]
    sys.argv = [file]  # for files that parse a command line
    channel = Channel(int(descriptor))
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
