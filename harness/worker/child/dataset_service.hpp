// A worker's side of the requests to a dataset.
#pragma once

#include "harness/worker/child/instance.hpp"

namespace headbench::worker {

Dataset load_series(Instance& dataset, const Load& request);
FindSlices::Result find_slices(Instance& dataset, const FindSlices& request);
Draws draw_truth(Instance& dataset, const DrawTruth& request);

}  // namespace headbench::worker
