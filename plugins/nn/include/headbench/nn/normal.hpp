#pragma once

#include <algorithm>
#include <cmath>

namespace headbench::nn {

// A normal law as a network outputs it.
struct Normal {
  // A point mass in the data would drive the deviation to zero, and the loss past any float.
  static constexpr float log_deviation_limit = 9;

  float mean, log_deviation;

  struct Loss {
    float value, by_mean, by_log_deviation;
  };

  // The negative log density.
  Loss loss(float target) const {
    constexpr float half_log_two_pi = 0.9189385332F;
    const float precision = std::exp(-limited());
    const float z = (target - mean) * precision;
    const float slope = 1 - z * z;
    const bool pushes_past_limit = (log_deviation - limited()) * slope < 0;
    return {half_log_two_pi + limited() + z * z / 2, -z * precision, pushes_past_limit ? 0 : slope};
  }

  float draw(float standard_normal) const { return mean + std::exp(limited()) * standard_normal; }

  float limited() const {
    return std::clamp(log_deviation, -log_deviation_limit, log_deviation_limit);
  }
};

}  // namespace headbench::nn
