#include "plugins/gaussian/gaussian.hpp"

namespace headbench::testing {

struct WrongGradient : heads::Gaussian {
  static constexpr const char* name = "wrong-gradient";

  static float loss(nn::Outputs out, float target, nn::Outputs gradient) {
    const float value = Gaussian::loss(out, target, gradient);
    gradient[1] /= 2;
    return value;
  }
};

}  // namespace headbench::testing

HEADBENCH_DISTRIBUTION(headbench::testing::WrongGradient)
