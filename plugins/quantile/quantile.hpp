// A law given by 13 quantiles, trained on the pinball loss (Koenker and Bassett, 1978).
#pragma once

#include "headbench/nn/forecaster.hpp"
#include "step_network.hpp"

namespace headbench::heads {

class Quantile : public nn::PathDecoder {
 public:
  static constexpr const char* name = "quantile";
  static constexpr const char* summary = "quantile regression: 13 quantiles on the pinball loss";
  static constexpr bool reads_training = false;

  void declare(Options& options) override {
    options.choice("mode", whole_, {"rollout", "whole"}, "one step at a time, or all at once");
  }

  nn::Strategy strategy() const override {
    return whole_ ? nn::Strategy::quantiles : nn::Strategy::rollout;
  }

  void build(const nn::DecoderInputs& inputs, nn::Parameters& parameters) override {
    if (whole_) {
      network_.emplace(inputs, levels, parameters);
      // On drifting data the summary soon learns the training period by heart.
      drops_summary_ = inputs.framing.is_local && inputs.encoder.depth > 0;
    } else {
      layer_ = parameters.add({inputs.summary_width, levels});
    }
  }

  // For a whole horizon, on a few steps that are spread over it.
  Lanes path_loss(nn::Pass& pass, const nn::Node& encoded, const nn::Batch& batch,
                  Streams& streams) const override {
    Lanes losses{};
    if (!network_) {
      add_pinball(pass, pass.dense(layer_, encoded), batch.target(0), losses);
      return losses;
    }
    const Lanes luck = streams.uniform();
    const nn::Node shared = network_->summary_share(
        pass, drops_summary_ ? pass.dropout(encoded, 0.3F, 0.5F, streams) : encoded);
    const size_t count = std::min<size_t>(batch.ahead(), 8);
    for (size_t i = 0; i < count; ++i) {
      const size_t first = i * batch.ahead() / count,
                   choices = (i + 1) * batch.ahead() / count - first;
      const size_t step =
          first + std::min(static_cast<size_t>(luck[i] * static_cast<float>(choices)), choices - 1);
      add_pinball(pass, network_->predict(pass, shared, batch, step), batch.target(step), losses);
    }
    return losses;
  }

  Tile draw_path(nn::Pass& pass, const nn::Node& encoded, const nn::Batch& batch,
                 Streams& streams) const override {
    const Tile quantiles = pass.tile(batch.ahead() * levels);
    if (!network_) {
      write_quantiles(pass.dense(layer_, encoded).value, quantiles);
      return draw_from(quantiles, streams);
    }
    const nn::Node shared = network_->summary_share(pass, encoded);
    for (size_t step = 0; step < batch.ahead(); ++step) {
      nn::Pass call(pass.parameters());
      write_quantiles(network_->predict(call, shared, batch, step).value,
                      quantiles.subspan(step * levels));
    }
    return quantiles;
  }

 private:
  static constexpr size_t levels = nn::quantile_levels.size();

  // Outputs of zero give a logistic law of unit variance, which is a good start on scaled values.
  static float start_of(size_t level) { return 0.55F * nn::log_odds(nn::quantile_levels[level]); }

  static void write_quantiles(ConstTile outputs, Tile quantiles) {
    for (size_t k = 0; k < levels; ++k)
      std::ranges::transform(outputs[k], quantiles[k].begin(),
                             [start = start_of(k)](float output) { return output + start; });
  }

  static void add_pinball(nn::Pass& pass, const nn::Node& out, const nn::Batch::Target target,
                          Lanes& losses) {
    const Tile gradient = pass.gradient_of(out);
    for (size_t k = 0; k < levels; ++k) {
      const float level = nn::quantile_levels[k], start = start_of(k);
      Lanes excess = out.value[k], slopes;
      for (size_t lane = 0; lane < lane_count; ++lane) {
        excess[lane] += start - target.value[lane];
        slopes[lane] =
            target.weight[lane] * (static_cast<float>(excess[lane] > 0) - level) / levels;
      }
      for (size_t lane = 0; lane < lane_count; ++lane) losses[lane] += slopes[lane] * excess[lane];
      gradient[k] = slopes;
    }
  }

  // Leaves the draw in the first row.
  static Tile draw_from(Tile rows, Streams& streams) {
    streams.normal();  // so as to take the same uniforms as the other laws
    const Lanes uniforms = streams.uniform();
    for (size_t lane = 0; lane < lane_count; ++lane) {
      nn::Quantiles quantiles;
      for (size_t k = 0; k < levels; ++k) quantiles[k] = rows[k][lane];
      if (!std::ranges::is_sorted(quantiles)) std::ranges::sort(quantiles);
      rows[0][lane] = nn::quantile_at(quantiles, uniforms[lane]);
    }
    return rows.first(1);
  }

  bool whole_ = false, drops_summary_ = false;
  std::optional<StepNetwork> network_;
  nn::Layer layer_{};  // of a rollout
};

}  // namespace headbench::heads
