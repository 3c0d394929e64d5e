#pragma once

#include "headbench/nn/distribution.hpp"

namespace headbench::heads {

struct Mse {
  static constexpr const char* name = "mse";
  static constexpr const char* summary = "a point forecast, trained on squared error";

  static size_t outputs() { return 1; }

  static float loss(nn::Outputs out, float target, nn::Outputs gradient) {
    const float error = out[0] - target;
    gradient[0] = 2 * error;
    return error * error;
  }

  static float draw(nn::Outputs out, nn::Noise /*noise*/) { return out[0]; }
};

}  // namespace headbench::heads
