"""Arrays from the plugin, and from the user's code."""

from typing import Any

import numpy as np
from headbench_channel import Channel, UsageError
from numpy.typing import DTypeLike, NDArray


def receive_array(channel: Channel, dtype: DTypeLike, *shape: int) -> NDArray[Any]:
    array = np.empty(shape, dtype)
    channel.receive_into(array.reshape(-1).view(np.uint8).data)
    return array


def as_array(result: object, dtype: DTypeLike, shape: tuple[int, ...], must: str) -> NDArray[Any]:
    wanted = f"{must}, here {shape}"
    if result is None:
        raise UsageError(f"{wanted}, but returned None")
    try:
        array = np.asarray(result, dtype)
    except (TypeError, ValueError, RuntimeError) as error:
        raise UsageError(f"{wanted}, but NumPy cannot read its result: {error}") from None
    if array.shape != shape:
        raise UsageError(f"{wanted}, but returned the shape {array.shape}")
    return array
