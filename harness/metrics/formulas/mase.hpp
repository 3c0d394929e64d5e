#pragma once

#include "harness/metrics/formulas/mae.hpp"
#include "harness/metrics/metric.hpp"

namespace headbench::metrics {

// Over the contexts whose series changes in training. The second term is their share.
inline Formula mase() {
  const auto of_step = [](const StepEvidence& step, Terms terms) {
    if (!(step.series.naive_error > 0)) return;
    terms[0] = mae(step) / step.series.naive_error;
    terms[1] = 1;
  };
  return {.of_step = of_step,
          .terms = 2,
          .finish = ratio,
          .undefined = "no series changes over a season of its training part"};
}

}  // namespace headbench::metrics
