#pragma once

#include "headbench/nn/distribution.hpp"
#include "headbench/nn/normal.hpp"

namespace headbench::heads {

struct Gaussian {
  static constexpr const char* name = "gaussian";
  static constexpr const char* summary =
      "a mean and a deviation, trained on negative log-likelihood";
  static constexpr bool has_density = true;

  static size_t outputs() { return 2; }

  static float loss(nn::Outputs out, float target, nn::Outputs gradient) {
    const auto loss = nn::Normal{out[0], out[1]}.loss(target);
    gradient[0] = loss.by_mean;
    gradient[1] = loss.by_log_deviation;
    return loss.value;
  }

  static float draw(nn::Outputs out, nn::Noise noise) {
    return nn::Normal{out[0], out[1]}.draw(noise.normal);
  }
};

}  // namespace headbench::heads
