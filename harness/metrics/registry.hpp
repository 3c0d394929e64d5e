#pragma once

#include "harness/host/data.hpp"
#include "harness/metrics/metric.hpp"

namespace headbench::metrics {

// Every metric.
std::vector<Metric> all_metrics(size_t horizon, const std::vector<host::Region>& regions);

}  // namespace headbench::metrics
