"""Answers the dataset `python`. Numbers are uint64 and values float64, in the machine's byte order.

First comes the path of a file in memory. A request is its number, a seed, paths, steps, and the
count and length of the contexts that follow it.

number  result
START   steps x paths readings in that file
RESUME  the same, with an equal share of the paths for each context
PICK    an empty text, unless the context is in the slice whose number stands for `paths`
LOAD    a CSV table in that file
"""

import mmap
import os
from collections.abc import Callable
from typing import Any, NoReturn

import numpy as np
from headbench_channel import Channel, UsageError, sized
from numpy.typing import NDArray

from headbench.arrays import receive_array
from headbench.seeding import seeded
from headbench.simulating import Simulation
from headbench.tables import write_table

START, RESUME, PICK, LOAD = range(4)


def serve(channel: Channel, make_dataset: Callable[[], Any]) -> NoReturn:
    # What a constructor draws is part of the law, which no data seed may change.
    with seeded(0):
        dataset = make_dataset()
    slices = named(dataset, "slices", "name: function of a context")
    for name in slices:
        channel.notify("slice", str(name))
    for name, ends in named(dataset, "regions", "name: (lower, upper)").items():
        channel.notify("region", str(name), ends_text(name, ends))
    if not hasattr(dataset, "step"):
        channel.notify("ability", "load")
    channel.answer()

    path = channel.receive(*channel.receive_numbers(1)).decode()
    shared = SharedValues(path)
    simulation = Simulation(dataset)
    predicates = list(slices.items())
    while True:
        request, seed, paths, steps, count, length = channel.receive_numbers(6)
        contexts = receive_array(channel, np.float64, count, length)
        if request == PICK:
            channel.answer(sized(b"yes" if picks(*predicates[paths], contexts[0]) else b""))
            continue
        with seeded(seed) as rng:
            if request == START:
                simulation.start(shared.array(steps, paths), rng)
            elif request == RESUME:
                simulation.resume(contexts, shared.array(steps, paths), rng)
            else:
                for option, value in write_table(dataset.load(), path).items():
                    channel.notify("setting", option, value)
        channel.answer()


def named(dataset: Any, member: str, entry: str) -> dict[Any, Any]:
    """A dict, or a method that returns one."""
    value = getattr(dataset, member, {})
    value = value() if callable(value) else value
    if not isinstance(value, dict):
        raise UsageError(f"{member} must be a dict of {entry}")
    return value


def picks(name: str, predicate: Callable[[Any], Any], context: Any) -> bool:
    result = predicate(context)
    if np.size(result) != 1 or result not in (0, 1):
        raise UsageError(f"the slice '{name}' must return True or False, not {result!r:.60}")
    return bool(result)


def ends_text(name: str, ends: Any) -> str:
    try:
        lower, upper = map(float, ends)
        if lower < upper:
            return f"{lower} {upper}"
    except (TypeError, ValueError):
        pass
    raise UsageError(f"the region '{name}' must be (lower, upper), not {ends!r}")


class SharedValues:
    """The plugin sizes the file."""

    def __init__(self, path: str) -> None:
        self._file = os.open(path, os.O_RDWR)
        self._values: NDArray[np.float64] = np.empty(0)

    def array(self, rows: int, columns: int) -> NDArray[np.float64]:
        if self._values.size < rows * columns:
            self._values = np.frombuffer(mmap.mmap(self._file, 0), np.float64)
        return self._values[: rows * columns].reshape(rows, columns)
