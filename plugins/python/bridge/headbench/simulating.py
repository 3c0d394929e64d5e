"""Runs a user's simulator. Each method fills `out`, which is steps x paths."""

from typing import Any

import numpy as np
from headbench_channel import UsageError
from numpy.typing import NDArray

Values = NDArray[np.float64]


class Simulation:
    def __init__(self, simulator: Any) -> None:
        self._simulator = simulator
        self._is_markov = not hasattr(simulator, "resume")
        self._state: Any = None  # one of its own, for the shape and the type

    def start(self, out: Values, rng: np.random.Generator) -> None:
        paths = out.shape[1]
        state = self._simulator.start(paths, rng)
        check_state(state, paths, "start")
        state = self._run(state, out, rng)
        if not np.isfinite(out).all():
            step = np.argmin(np.isfinite(out).all(axis=1)) + 1
            raise FloatingPointError(f"a reading at step {step} is not finite")
        check_state(state, paths, "step")
        if self._state is None:
            self._require_own_noise(state[:1], rng)
        self._state = state[:1]
        # Otherwise the truth would start from a wrong state, and nothing would show it.
        if self._is_markov and (
            np.size(state) != paths or not np.allclose(np.ravel(state), out[-1], atol=0)
        ):
            raise UsageError(
                "the state is not the last reading, so the class needs "
                "resume(self, context, draws, rng), which draws it given a context"
            )

    def resume(self, contexts: Values, out: Values, rng: np.random.Generator) -> None:
        draws = out.shape[1] // len(contexts)
        if self._is_markov:
            last = contexts[:, -1].astype(self._state.dtype)
            state = np.repeat(last, draws).reshape(-1, *self._state.shape[1:])
        else:
            states = [self._simulator.resume(context, draws, rng) for context in contexts]
            for one in states:
                check_state(one, draws, "resume")
            state = np.concatenate(states)
        self._run(state, out, rng)

    def _require_own_noise(self, state: Any, rng: np.random.Generator) -> None:
        """Paths that agree among themselves, and not with the next call's, have shared one draw."""
        calls = np.empty((20, 1, 256))
        for out in calls:
            self._run(np.repeat(state, out.size, axis=0), out, rng)
        if (calls == calls[..., :1]).all() and (calls != calls[0]).any():
            raise UsageError(
                "step gives all paths the same noise; draw one value for each, "
                "as rng.standard_normal(len(state)) does"
            )

    def _run(self, state: Any, out: Values, rng: np.random.Generator) -> Any:
        for row in out:
            result = self._simulator.step(state, rng)
            if not isinstance(result, tuple) or len(result) != 2:
                raise UsageError("step must return the next state and the readings")
            state, readings = result
            if np.shape(readings) not in (row.shape, (len(row), 1)):
                raise UsageError(
                    f"step must return a reading for each of {len(row)} paths, "
                    f"but returned the shape {np.shape(readings)}"
                )
            row[:] = np.ravel(readings) if np.ndim(readings) > 1 else readings
        return state


def check_state(state: object, paths: int, method: str) -> None:
    if isinstance(state, np.ndarray) and state.shape[:1] == (paths,):
        return
    given = (
        f"the shape {state.shape}" if isinstance(state, np.ndarray) else f"a {type(state).__name__}"
    )
    raise UsageError(
        f"{method} must return the state as an array of paths x size, "
        f"here with {paths} paths, but returned {given}"
    )
