// Turns a batch's inputs into the summary on which a head conditions.
#pragma once

#include <memory>
#include <string>

#include "headbench/nn/core/pass.hpp"
#include "headbench/options.hpp"

namespace headbench::nn {

enum class EncoderKind { mlp, gru };

struct EncoderOptions {
  size_t width = 64;
  size_t depth = 2;
  size_t summary = 0;
  Activation activation = Activation::relu;
  EncoderKind kind = EncoderKind::mlp;

  void declare(Options& options);
};

// The interface of each kind of encoder. Its inputs are the context's values, then the features.
class Architecture {
 public:
  virtual ~Architecture() = default;
  virtual Node summarise(Pass& pass, const Node& inputs) const = 0;
  virtual size_t summary_width() const = 0;
  virtual std::string describe() const = 0;
};

// The architecture that the options ask for. The first `values` of the inputs are the context's.
class Encoder {
 public:
  Encoder(const EncoderOptions& options, size_t inputs, size_t values, Parameters& parameters);

  Node summarise(Pass& pass, Tile inputs) const { return architecture_->summarise(pass, {inputs}); }
  size_t summary_width() const { return architecture_->summary_width(); }

  // Such as "mlp 32-64-64".
  std::string describe() const { return architecture_->describe(); }

 private:
  std::shared_ptr<const Architecture> architecture_;
};

}  // namespace headbench::nn
