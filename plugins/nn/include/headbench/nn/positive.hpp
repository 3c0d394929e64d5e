#pragma once

#include <algorithm>
#include <cmath>

namespace headbench::nn {

// A positive number from a network's output, by softplus. It grows only linearly, so one wild draw
// that a rollout feeds back does not widen the next exponentially.
struct Positive {
  // The output at which the value is 1 above the least.
  static constexpr float at_one = 0.5413F;

  // A point mass in the data would drive a scale to zero.
  explicit Positive(float output, float least = 1e-4F) {
    const float small = std::exp(-std::min(std::abs(output), 30.0F));
    value = least + std::max(output, 0.0F) + std::log(1 + small);
    slope = (output > 0 ? 1 : small) / (1 + small);
  }

  float value, slope;
};

}  // namespace headbench::nn
