#pragma once

#include "quantile_law.hpp"

namespace headbench::heads {

// One network for the quantiles of every step. It knows no more than each step's own law, so the
// steps of a draw are independent.
class HorizonQuantiles {
 public:
  HorizonQuantiles(const nn::EncoderOptions& options, const hb_windows& train,
                   nn::Parameters& parameters)
      : horizon_(train.horizon),
        encoder_(options, train, horizon_, parameters),
        layer_(parameters.add({encoder_.summary_width(), horizon_ * QuantileLaw::outputs()})) {}

  const nn::Encoder& encoder() const { return encoder_; }

  Lanes loss(nn::Pass& pass, Tile inputs, ConstTile future, Streams& /*streams*/) const {
    const nn::Node out = pass.dense(layer_, encoder_.summarise(pass, inputs));
    const Tile gradient = pass.gradient_of(out);
    Lanes losses{};
    for (size_t step = 0; step < horizon_; ++step) {
      for (size_t lane = 0; lane < lane_count; ++lane) {
        losses[lane] += QuantileLaw::loss(at(out.value, step, lane), future[step][lane],
                                          at(gradient, step, lane));
      }
    }
    return losses;
  }

  Tile draw(nn::Pass& pass, Tile inputs, Streams& streams) const {
    const Tile out = pass.dense(layer_, encoder_.summarise(pass, inputs)).value;
    const Tile path = pass.tile(horizon_);
    for (size_t step = 0; step < horizon_; ++step) {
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

  size_t horizon_;
  nn::Encoder encoder_;
  nn::Layer layer_;
};

}  // namespace headbench::heads
