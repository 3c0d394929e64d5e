// A worker's side of the requests to a dataset.
#pragma once

#include "harness/host/plugin_instance.hpp"

namespace headbench::host {

Dataset load(PluginInstance& dataset, const Load& request);
FindSlices::Result find_slices(PluginInstance& dataset, const FindSlices& request);
Draws draw_truth(PluginInstance& dataset, const DrawTruth& request);

}  // namespace headbench::host
