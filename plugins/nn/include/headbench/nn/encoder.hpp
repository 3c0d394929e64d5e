#pragma once

#include <optional>
#include <string>
#include <vector>

#include "headbench/abi/head.h"
#include "headbench/nn/gru.hpp"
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

// Turns the inputs of inputs.hpp into the summary on which a head conditions.
class Encoder {
 public:
  // The last `features` of the inputs are not values of the context, so a GRU passes them on.
  Encoder(const EncoderOptions& options, size_t inputs, Parameters& parameters,
          size_t features = 0);

  // For forecasts of `ahead` steps at once.
  Encoder(const EncoderOptions& options, const hb_windows& windows, size_t ahead,
          Parameters& parameters);

  Node summarise(Pass& pass, Tile inputs) const;

  size_t summary_width() const { return summary_width_; }

  // Such as "mlp 32-64-64".
  std::string describe() const;

 private:
  size_t inputs_, summary_width_;
  std::optional<Gru> gru_;
  std::vector<Layer> layers_;
};

}  // namespace headbench::nn
