"""Answers the plugin. Numbers are uint64 and values float32, in the machine's byte order.

request                                  result
(the start of the process)               none
once:  seed, season, train, validation   none
then:  seed, draws, contexts             contexts x draws x horizon
"""

from collections.abc import Callable
from typing import Any, NoReturn

import numpy as np
from headbench_channel import Channel, UsageError

from headbench.seeding import seeded
from headbench.windows import Windows


def serve(channel: Channel, make_head: Callable[[], Any]) -> NoReturn:
    channel.send_success()

    seed, season = channel.receive_numbers(2)
    train = receive_windows(channel, season)
    validation = receive_windows(channel, season)
    with seeded(seed) as rng:
        head = make_head()
        head.fit(train, validation, rng)
    channel.send_success()

    while True:
        seed, draws = channel.receive_numbers(2)
        contexts = receive_windows(channel, season)
        shape = (len(contexts), draws, contexts.horizon)
        with seeded(seed) as rng:
            result = head.sample(contexts, draws, rng)
        channel.send_success(encode_draws(result, shape))


def receive_windows(channel: Channel, season: int) -> Windows:
    count, context, horizon, past_count, known_count, first_row, rows = channel.receive_numbers(7)
    starts = np.frombuffer(channel.receive(8 * count), np.int64) - first_row
    width = 1 + past_count + known_count
    columns = np.frombuffer(channel.receive(4 * width * rows), np.float32).reshape(width, rows)
    return Windows(context, horizon, season, starts, columns, past_count)


def encode_draws(result: object, shape: tuple[int, int, int]) -> bytes:
    wanted = f"sample must return contexts x draws x horizon, here {shape}"
    if result is None:
        raise UsageError(f"{wanted}, but returned None")
    try:
        draws = np.asarray(result, np.float32)
    except (TypeError, ValueError, RuntimeError) as error:
        raise UsageError(f"{wanted}, but NumPy cannot read its result: {error}") from None
    if draws.shape != shape:
        raise UsageError(f"{wanted}, but returned the shape {draws.shape}")
    return draws.tobytes()
