#include "plugins/gaussian/gaussian.hpp"

namespace headbench::testing {

// Its law is shifted by what it saw of its training data, so a restored one must see that again.
struct WrongGradient : heads::Gaussian {
  static constexpr const char* name = "wrong-gradient";

  enum class Where { everywhere, point_mass, high_outlier, low_outlier, nowhere };
  Where where = Where::everywhere;
  float lowest = 0;

  void declare(Options& options) {
    options.choice("where", where,
                   {"everywhere", "point-mass", "high-outlier", "low-outlier", "nowhere"}, "");
  }

  void look_at(std::span<const float> targets) { lowest = targets.front(); }

  float loss(nn::Outputs out, float target, nn::Outputs gradient) const {
    const float value = Gaussian::loss(out, target - lowest / 100, gradient);
    const std::array is_wrong{true, target == lowest && target > -5, target > 8, target < -8,
                              false};
    if (is_wrong.at(static_cast<size_t>(where))) gradient[1] /= 2;
    return value;
  }

  float draw(nn::Outputs out, nn::Noise noise) const {
    return Gaussian::draw(out, noise) + lowest / 100;
  }
};

}  // namespace headbench::testing

HEADBENCH_DISTRIBUTION(headbench::testing::WrongGradient)
