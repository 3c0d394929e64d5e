#pragma once

#include "harness/metrics/metric.hpp"

namespace headbench::metrics {

inline double bias(const StepEvidence& step) { return step.draws.mean - step.observed; }

}  // namespace headbench::metrics
