"""Started by the head and the dataset `python`, with this command line.

SOCKET describe|serve head|dataset FILE CLASS [KEY VALUE]...
"""

import importlib.util
import sys
from pathlib import Path

from headbench_channel import Channel, UsageError


def main() -> None:
    descriptor, command, kind, file, class_name, *words = sys.argv[1:]
    sys.argv = [file]  # for files that parse a command line
    options = dict(zip(words[::2], words[1::2]))
    channel = Channel(int(descriptor))
    if command == "describe":
        return describe(channel, kind, Path(file), class_name, options)
    try:
        if importlib.util.find_spec("numpy") is None:
            raise UsageError(
                f"{sys.executable} has no NumPy; install it there, "
                "or choose another interpreter with python="
            )
        from headbench import dataset, head, host
        from headbench.loading import load_class

        host.connect(channel)
        serve = head.serve if kind == "head" else dataset.serve
        serve(channel, load_class(kind, Path(file), class_name, options))
    except BaseException as error:
        channel.send_failure(error)


def describe(
    channel: Channel, kind: str, file: Path, class_name: str, options: dict[str, str]
) -> None:
    from headbench_imports import IMPORT_SECONDS, import_quietly

    try:
        module, own_modules = import_quietly(file)
    except TimeoutError:
        channel.notify("slow", "", f"importing {file.name} took over {IMPORT_SECONDS} s")
        return channel.answer()
    for path in own_modules:
        channel.notify("module", str(path))
    if module:
        from headbench.describing import describe_class

        for notice in describe_class(kind, module, class_name, options):
            channel.notify(*notice)
    channel.answer()


if __name__ == "__main__":
    main()
