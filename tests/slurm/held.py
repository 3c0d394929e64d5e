"""A head that waits while the file `hold` is there, so that its task can be caught in mid-run."""

import os
import time
from pathlib import Path

import numpy as np
from headbench import Floats, Windows


class Held:
    def fit(self, train: Windows, validation: Windows, rng: np.random.Generator) -> None:
        self.futures = train.future
        while Path("hold").exists():
            Path("held-" + os.environ["SLURM_ARRAY_TASK_ID"]).touch()
            time.sleep(0.1)

    def sample(self, contexts: Windows, draws: int, rng: np.random.Generator) -> Floats:
        return rng.choice(self.futures, (len(contexts), draws))
