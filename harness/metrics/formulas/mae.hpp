#pragma once

#include <cmath>

#include "harness/metrics/metric.hpp"

namespace headbench::metrics {

// Of the median.
inline double mae(const StepEvidence& step) { return std::abs(step.quantile(0.5) - step.observed); }

}  // namespace headbench::metrics
