#pragma once

#include "harness/metrics/formulas/mae.hpp"
#include "harness/metrics/metric.hpp"

namespace headbench::metrics {

inline double mase(const StepEvidence& step) { return mae(step) / step.naive_error; }

}  // namespace headbench::metrics
