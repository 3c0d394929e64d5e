#pragma once

#include "headbench/abi/head.h"
#include "headbench/nn/encoder.hpp"
#include "headbench/nn/trainer.hpp"

namespace headbench::nn {

struct DecoderInputs {
  size_t summary_width;
  const EncoderOptions& encoder;
  const hb_windows& train;
};

// The part in which heads differ: from the encoder's summary to the law of the next value.
class Decoder {
 public:
  virtual ~Decoder() = default;

  virtual void declare(Options& /*options*/) {}

  virtual TrainerOptions default_training() const { return {}; }

  // The deviation of noise that is added to targets in training and validation.
  virtual float target_jitter() const { return 0; }

  // Adds the decoder's layers.
  virtual void build(const DecoderInputs& inputs, Parameters& parameters) = 0;

  // Each lane's loss. In a learning pass it also writes the gradient at its last layer's output.
  virtual Lanes loss(Pass& pass, const Node& summary, const Lanes& targets,
                     Streams& streams) const = 0;

  // Called once the weights are final.
  virtual void prepare_to_draw(const Parameters& /*parameters*/) {}

  // A lane's draw may depend only on that lane's summary and stream.
  virtual Lanes draw(Pass& pass, const Node& summary, Streams& streams) const = 0;
};

}  // namespace headbench::nn
