// The gaussian head, with its draws 10% too narrow.
#include "plugins/gaussian/gaussian.hpp"

namespace headbench::heads {

struct Narrow : Gaussian {
  static constexpr const char* name = "narrow";

  static float draw(nn::Outputs out, nn::Noise noise) {
    noise.normal *= 0.9F;
    return Gaussian::draw(out, noise);
  }
};

}  // namespace headbench::heads

HEADBENCH_DISTRIBUTION(headbench::heads::Narrow)
