// The part in which heads differ: from the encoder's summary to the law of what comes next.
#pragma once

#include "headbench/nn/encoders/encoder.hpp"
#include "headbench/nn/forecasting/strategy.hpp"

namespace headbench::nn {

struct DecoderInputs {
  size_t summary_width;
  const EncoderOptions& encoder;
  const hb_windows& train;  // not in the frames in which targets come
  const Framing& framing;
};

class PathDecoder {
 public:
  static constexpr bool reads_training = true;  // as in Model

  virtual ~PathDecoder() = default;

  virtual void declare(Options& /*options*/) {}

  virtual TrainerOptions default_training() const { return {}; }

  virtual Strategy strategy() const = 0;

  // Adds the decoder's layers.
  virtual void build(const DecoderInputs& inputs, Parameters& parameters) = 0;

  // As Model::loss.
  virtual Lanes path_loss(Pass& pass, const Node& summary, const Batch& batch,
                          Streams& streams) const = 0;

  // Called once the weights are final.
  virtual void prepare_to_draw(const Parameters& /*parameters*/) {}

  // As Model::draw.
  virtual Tile draw_path(Pass& pass, const Node& summary, const Batch& batch,
                         Streams& streams) const = 0;
};

// Of the next value alone.
class Decoder : public PathDecoder {
 public:
  virtual Lanes loss(Pass& pass, const Node& summary, const Lanes& targets,
                     Streams& streams) const = 0;
  virtual Lanes draw(Pass& pass, const Node& summary, Streams& streams) const = 0;

  // The deviation of noise that is added to targets in training and validation.
  virtual float target_jitter() const { return 0; }

 private:
  Strategy strategy() const final { return Strategy::rollout; }

  Lanes path_loss(Pass& pass, const Node& summary, const Batch& batch,
                  Streams& streams) const final {
    Lanes& targets = pass.tile(1)[0] = batch.target(0).value;
    if (const float jitter = target_jitter(); jitter > 0) {
      const Lanes normals = streams.normal();
      for (size_t i = 0; i < lane_count; ++i) targets[i] += jitter * normals[i];
    }
    return loss(pass, summary, targets, streams);
  }

  Tile draw_path(Pass& pass, const Node& summary, const Batch& /*batch*/,
                 Streams& streams) const final {
    const Tile path = pass.tile(1);
    path[0] = draw(pass, summary, streams);
    return path;
  }
};

}  // namespace headbench::nn
