"""Answers the head `python`. Numbers are uint64 and values float32, in the machine's byte order.

A request is its number, a seed and a count.

number   count                  then                       result
FIT      1 if there is `all`    train, validation, [all]   none
SAMPLE   draws                  contexts                   contexts x draws x horizon
DENSITY  contexts               contexts, values           a value for each
SAVE     0                                                 a length, and so many bytes
RESTORE  that length            the bytes                  none
"""

import io
from collections.abc import Callable, Mapping
from typing import Any, NoReturn

import numpy as np
from headbench_channel import Channel, UsageError, sized
from numpy.typing import NDArray

from headbench.arrays import as_array, receive_array
from headbench.loading import takes
from headbench.seeding import seeded
from headbench.windows import Windows

FIT, SAMPLE, DENSITY, SAVE, RESTORE = range(5)


def serve(channel: Channel, make_head: Callable[[], Any]) -> NoReturn:
    channel.answer()
    head: Any = None
    while True:
        request, seed, count = channel.receive_numbers(3)
        result = b""
        if request == FIT:
            head = fit(channel, make_head, seed, has_all=count > 0)
        elif request == RESTORE:
            arrays = decode_arrays(channel.receive(count))
            with seeded(seed):
                head = make_head()
                head.restore(arrays)
        elif request == SAMPLE:
            result = sample(head, receive_windows(channel), count, seed)
        elif request == DENSITY:
            contexts, values = receive_windows(channel), receive_array(channel, np.float32, count)
            must = "log_density must return a number for each context"
            result = as_array(
                head.log_density(contexts, values), np.float32, (count,), must
            ).tobytes()
        else:
            result = sized(encode_arrays(head.save()))
        channel.answer(result)


def fit(channel: Channel, make_head: Callable[[], Any], seed: int, has_all: bool) -> Any:
    train, validation = receive_windows(channel), receive_windows(channel)
    everything = receive_windows(channel) if has_all else None
    with seeded(seed) as rng:
        head = make_head()
        head.fit(train, validation, rng)
        if everything is None:
            return head
        if takes(type(head), "refit", ("windows", "rng")):
            head.refit(everything, rng)
        else:
            channel.notify(
                "log", "", "has no refit(windows, rng), so it is not trained on all the data"
            )
    return head


def sample(head: Any, contexts: Windows, draws: int, seed: int) -> bytes:
    with seeded(seed) as rng:
        result = head.sample(contexts, draws, rng)
    shape = (len(contexts), draws, contexts.horizon)
    must = "sample must return contexts x draws x horizon"
    return as_array(result, np.float32, shape, must).tobytes()


def receive_windows(channel: Channel) -> Windows:
    count, context, horizon, past_count, known_count = channel.receive_numbers(5)
    first_row, rows, season, week, series = channel.receive_numbers(5)
    starts = receive_array(channel, np.int64, count) - first_row
    columns = receive_array(channel, np.float32, 1 + past_count + known_count, rows)
    clock = receive_array(channel, np.uint32, rows) if season else np.zeros(rows, np.uint32)
    series_starts = receive_array(channel, np.int64, series) - first_row
    scales = receive_array(channel, np.float64, 2, series)
    lower, upper = receive_array(channel, np.float64, 2).tolist()
    sizes = context, horizon, season, week
    return Windows(*sizes, lower, upper, starts, columns, past_count, clock, series_starts, scales)


def encode_arrays(saved: object) -> bytes:
    """The names and then each array, as .npy files end to end. Never a pickle, which is code."""
    if not isinstance(saved, Mapping):
        raise UsageError(f"save must return a dict of arrays, not a {type(saved).__name__}")
    stream = io.BytesIO()
    np.save(stream, np.array([str(name) for name in saved], str))
    for name, value in saved.items():
        try:
            np.save(stream, np.asarray(value), allow_pickle=False)
        except (TypeError, ValueError, RuntimeError):
            raise UsageError(
                f"save must return arrays, numbers and texts, and '{name}' is none of those"
            ) from None
    return stream.getvalue()


def decode_arrays(data: bytearray) -> dict[str, NDArray[Any]]:
    stream = io.BytesIO(data)
    names = np.load(stream, allow_pickle=False).tolist()
    return {name: np.load(stream, allow_pickle=False) for name in names}
