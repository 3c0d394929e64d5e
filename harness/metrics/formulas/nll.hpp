#pragma once

#include <cmath>

#include "harness/metrics/metric.hpp"

namespace headbench::metrics {

// Of the first step, in the data's units.
inline Formula nll() {
  return {.of_density = [](double scaled_log_density, double unit) {
    return std::log(unit) - scaled_log_density;
  }};
}

}  // namespace headbench::metrics
