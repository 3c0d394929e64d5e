"""GluonTS's DeepAR on the leaderboard."""

import logging
import os
from collections.abc import Iterator
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import pandas as pd
import torch
from gluonts.torch import DeepAREstimator
from gluonts.transform import ValidationSplitSampler
from headbench import Floats, Windows, record

logging.getLogger("lightning.pytorch").setLevel(logging.ERROR)
# GluonTS reads back the checkpoint that it has just written, which PyTorch 2.6 began to refuse.
os.environ["TORCH_FORCE_NO_WEIGHTS_ONLY_LOAD"] = "1"

# Times reach the network through the clock, so GluonTS's own calendar is a dummy.
START = pd.Period("2000-01-01", "D")


class DeepAR:
    takes_missing = True

    def __init__(
        self, epochs: int = 100, hidden_size: int = 40, learning_rate: float = 1e-3
    ) -> None:
        torch.set_num_threads(1)  # cells run side by side, and results vary with the thread count
        self.epochs = epochs
        self.settings = {"hidden_size": hidden_size, "lr": learning_rate}

    def fit(self, train: Windows, validation: Windows, rng: np.random.Generator) -> None:
        self.refit(train, rng)

    def refit(self, windows: Windows, rng: np.random.Generator) -> None:
        # The lags and the steps that the network unrolls share the context.
        seasonal = [windows.season, windows.season + 1] if windows.season > 1 else []
        lags = sorted({lag for lag in [1, 2, 3, *seasonal] if 2 * lag <= windows.context_length})
        estimator = DeepAREstimator(
            freq="D",
            prediction_length=windows.horizon,
            context_length=min(windows.context_length - lags[-1], 2 * windows.horizon),
            lags_seq=lags,
            time_features=[],
            num_feat_dynamic_real=features(windows[:1]).shape[1],
            train_sampler=ValidationSplitSampler(min_future=windows.horizon),  # a window's end
            trainer_kwargs={
                "max_epochs": self.epochs,
                "accelerator": "cpu",
                "enable_progress_bar": False,
                "enable_model_summary": False,
                "logger": False,
            },
            **self.settings,
        )
        updates = self.epochs * estimator.num_batches_per_epoch
        chosen = windows[rng.integers(len(windows), size=updates * estimator.batch_size)]
        with TemporaryDirectory() as checkpoints:
            estimator.trainer_kwargs["default_root_dir"] = checkpoints
            self.predictor = estimator.train(Entries(chosen, with_future=True))
        network = self.predictor.prediction_net
        record("parameters", sum(weights.numel() for weights in network.parameters()))
        record("updates", updates)

    def sample(self, contexts: Windows, draws: int, rng: np.random.Generator) -> Floats:
        forecasts = self.predictor.predict(Entries(contexts, with_future=False), num_samples=draws)
        values = np.stack([forecast.samples for forecast in forecasts])
        return (values - contexts.mean[:, None, None]) / contexts.deviation[:, None, None]


class Entries:
    """Windows as a GluonTS dataset, in the data's units, which DeepAR scales in its own way."""

    def __init__(self, windows: Windows, with_future: bool) -> None:
        self.windows = windows
        self.with_future = with_future

    def __len__(self) -> int:
        return len(self.windows)

    def __iter__(self) -> Iterator[dict[str, Any]]:
        for index in range(len(self)):
            one = self.windows[index]
            target = np.append(one.context, one.future) if self.with_future else one.context[0]
            target = one.mean + one.deviation * target
            yield {"start": START, "target": target, "feat_dynamic_real": features(one)[0]}


def features(windows: Windows) -> Floats:
    """The place in the season and the week, and the covariates that are known ahead."""
    turns = [2 * np.pi * windows.clock / (period or 1) for period in (windows.season, windows.week)]
    waves = np.stack([*np.sin(turns), *np.cos(turns)], axis=1)
    return np.concatenate([waves, np.nan_to_num(windows.known)], axis=1, dtype=np.float32)
