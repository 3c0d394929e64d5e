// The part in which heads differ: from the encoder's summary to the law of what comes next.
#pragma once

#include "headbench/nn/encoders/encoder.hpp"
#include "headbench/nn/training/trainer.hpp"

namespace headbench::nn {

struct DecoderInputs {
  size_t summary_width;
  const EncoderOptions& encoder;
  const hb_windows& train;
  size_t ahead = 1;  // steps that are learned and drawn at once
};

class PathDecoder {
 public:
  virtual ~PathDecoder() = default;

  virtual void declare(Options& /*options*/) {}

  virtual TrainerOptions default_training() const { return {}; }

  // Otherwise it is one step ahead, and is rolled out.
  virtual bool spans_horizon() const = 0;

  // Adds the decoder's layers.
  virtual void build(const DecoderInputs& inputs, Parameters& parameters) = 0;

  // Each lane's loss. In a learning pass it also writes the gradient at its last layer's output.
  virtual Lanes path_loss(Pass& pass, const Node& summary, ConstTile future,
                          Streams& streams) const = 0;

  // Called once the weights are final.
  virtual void prepare_to_draw(const Parameters& /*parameters*/) {}

  // A row for each step ahead. A lane's draw may depend only on that lane's summary and stream.
  virtual Tile draw_path(Pass& pass, const Node& summary, Streams& streams) const = 0;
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
  bool spans_horizon() const final { return false; }

  Lanes path_loss(Pass& pass, const Node& summary, ConstTile future, Streams& streams) const final {
    const float jitter = target_jitter();
    if (jitter <= 0) return loss(pass, summary, future[0], streams);
    Lanes& targets = pass.tile(1)[0] = streams.normal();
    for (size_t i = 0; i < lane_count; ++i) targets[i] = future[0][i] + jitter * targets[i];
    return loss(pass, summary, targets, streams);
  }

  Tile draw_path(Pass& pass, const Node& summary, Streams& streams) const final {
    const Tile path = pass.tile(1);
    path[0] = draw(pass, summary, streams);
    return path;
  }
};

}  // namespace headbench::nn
