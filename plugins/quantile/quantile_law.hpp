// A law given by 13 quantiles, trained on the pinball loss (Koenker and Bassett, 1978).
#pragma once

#include <algorithm>
#include <cmath>

#include "headbench/nn/distribution.hpp"

namespace headbench::heads {

struct QuantileLaw {
  static constexpr const char* name = "quantile";
  static constexpr const char* summary = "quantile regression: 13 quantiles on the pinball loss";

  static constexpr std::array levels{0.01F, 0.05F, 0.1F, 0.2F, 0.3F,  0.4F, 0.5F,
                                     0.6F,  0.7F,  0.8F, 0.9F, 0.95F, 0.99F};
  using Knots = std::array<float, levels.size()>;

  static size_t outputs() { return levels.size(); }

  static float loss(nn::Outputs out, float target, nn::Outputs gradient) {
    const Knots quantiles = quantiles_from(out);
    float sum = 0;
    for (size_t k = 0; k < levels.size(); ++k) {
      const float slope = (target < quantiles[k] ? 1 - levels[k] : -levels[k]) / levels.size();
      sum += slope * (quantiles[k] - target);
      gradient[k] = slope;
    }
    return sum;
  }

  // Sorting undoes any crossing, and never raises the loss (Chernozhukov, Fernandez-Val and
  // Galichon, 2010). Lines against the log-odds join the quantiles and run on as exponential tails.
  static float draw(nn::Outputs out, nn::Noise noise) {
    Knots quantiles = quantiles_from(out);
    if (!std::ranges::is_sorted(quantiles)) std::ranges::sort(quantiles);
    const size_t above =
        std::upper_bound(levels.begin() + 1, levels.end() - 1, noise.uniform) - levels.begin();
    const float share =
        (log_odds(noise.uniform) - knots[above - 1]) / (knots[above] - knots[above - 1]);
    return quantiles[above - 1] + share * (quantiles[above] - quantiles[above - 1]);
  }

 private:
  static float log_odds(float probability) { return std::log(probability / (1 - probability)); }

  static inline const Knots knots = [] {
    Knots values{};
    std::ranges::transform(levels, values.begin(), log_odds);
    return values;
  }();

  // Outputs of zero give a logistic law of unit variance, which is a good start on scaled values.
  static Knots quantiles_from(nn::Outputs out) {
    Knots quantiles{};
    for (size_t k = 0; k < levels.size(); ++k) quantiles[k] = out[k] + 0.55F * knots[k];
    return quantiles;
  }
};

}  // namespace headbench::heads
