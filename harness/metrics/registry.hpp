#pragma once

#include "harness/metrics/metric.hpp"
#include "harness/model/dataset.hpp"

namespace headbench::metrics {

// Every metric.
std::vector<Metric> all_metrics(size_t horizon, const std::vector<Region>& regions);

}  // namespace headbench::metrics
