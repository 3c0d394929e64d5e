// A law given by 13 quantiles, trained on the pinball loss (Koenker and Bassett, 1978).
#pragma once

#include <algorithm>
#include <cmath>

#include "headbench/nn/distribution.hpp"

namespace headbench::heads {

struct QuantileLaw {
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

// One layer gives the quantiles of every step ahead. It knows no more than each step's own law, so
// the steps that it draws at once are independent.
class Quantile : public nn::PathDecoder {
 public:
  static constexpr const char* name = "quantile";
  static constexpr const char* summary = "quantile regression: 13 quantiles on the pinball loss";

  void declare(Options& options) override {
    options.choice("mode", whole_, {"rollout", "whole"}, "one step at a time, or all at once");
  }

  bool spans_horizon() const override { return whole_; }

  void build(const nn::DecoderInputs& inputs, nn::Parameters& parameters) override {
    layer_ = parameters.add({inputs.summary_width, inputs.ahead * QuantileLaw::outputs()});
  }

  Lanes path_loss(nn::Pass& pass, const nn::Node& encoded, ConstTile future,
                  Streams& /*streams*/) const override {
    const nn::Node out = pass.dense(layer_, encoded);
    const Tile gradient = pass.gradient_of(out);
    Lanes losses{};
    for (size_t step = 0; step < future.size(); ++step) {
      for (size_t lane = 0; lane < lane_count; ++lane) {
        losses[lane] += QuantileLaw::loss(at(out.value, step, lane), future[step][lane],
                                          at(gradient, step, lane));
      }
    }
    return losses;
  }

  Tile draw_path(nn::Pass& pass, const nn::Node& encoded, Streams& streams) const override {
    const Tile out = pass.dense(layer_, encoded).value;
    const Tile path = pass.tile(out.size() / QuantileLaw::outputs());
    // A rollout takes the same uniforms as those of the other laws, which draw a normal first.
    if (!whole_) streams.normal();
    for (size_t step = 0; step < path.size(); ++step) {
      const Lanes uniforms = streams.uniform();
      for (size_t lane = 0; lane < lane_count; ++lane) {
        path[step][lane] = QuantileLaw::draw(at(out, step, lane), {.uniform = uniforms[lane]});
      }
    }
    return path;
  }

 private:
  static nn::Outputs at(Tile tile, size_t step, size_t lane) {
    return {tile.subspan(step * QuantileLaw::outputs()), lane};
  }

  bool whole_ = false;
  nn::Layer layer_{};
};

}  // namespace headbench::heads
