#pragma once

#include "harness/metrics/metric.hpp"

namespace headbench::metrics {

// The share of draws with from <= value < to.
inline Formula share(double from, double to) {
  return mean_of([=](const StepEvidence& step) {
    return (rank_of(to, step.draws).below - rank_of(from, step.draws).below) / step.draws.count();
  });
}

}  // namespace headbench::metrics
