// HEADBENCH_DISTRIBUTION(Class) makes a head from a law whose parameters come from one linear layer
// on the encoder's summary. Beside `name`, `summary` and the optional `declare`, the class has:
//   size_t outputs() const;
//   float loss(Outputs outputs, float target, Outputs gradient) const;
//   float draw(Outputs outputs, Noise noise) const;
// and optionally:
//   void look_at(std::span<const float> targets);  // first, as from training_targets
//   float initial_output(size_t index) const;  // near which training starts, if not zero
//   static constexpr bool has_density = true;  // if the loss is the negative log density
//   static constexpr TrainerOptions training{...};  // defaults, if not the shared ones
//   float target_jitter() const;  // as in Decoder
#pragma once

#include <algorithm>
#include <cmath>

#include "headbench/nn/forecaster.hpp"

namespace headbench::nn {

// One example's outputs of the network, or the gradient of its loss by them.
class Outputs {
 public:
  Outputs(Tile tile, size_t lane) : tile_(tile), lane_(lane) {}
  float& operator[](size_t index) const { return tile_[index][lane_]; }

 private:
  Tile tile_;
  size_t lane_;
};

// Independent of each other, and of every other draw's.
struct Noise {
  float normal, uniform;
};

// A positive number from a network's output, by softplus. It grows only linearly, so one wild draw
// that a rollout feeds back does not widen the next exponentially.
struct Positive {
  // The output at which the value is 1 above the least.
  static constexpr float at_one = 0.5413F;

  // A point mass in the data would drive a scale to zero.
  explicit Positive(float output, float least = 1e-4F) {
    const float small = std::exp(-std::min(std::abs(output), 30.0F));
    value = least + std::max(output, 0.0F) + std::log(1 + small);
    slope = (output > 0 ? 1 : small) / (1 + small);
  }

  float value, slope;
};

template <class Law>
class DistributionDecoder : public Decoder {
 public:
  static constexpr const char* name = Law::name;
  static constexpr const char* summary = Law::summary;
  static constexpr bool has_density = requires { requires Law::has_density; };
  static constexpr bool reads_training = requires { &Law::look_at; };

  void declare(Options& options) override { headbench::detail::declare(law_, options); }

  TrainerOptions default_training() const override {
    if constexpr (requires {
                    requires std::same_as<decltype(Law::training), const TrainerOptions>;
                  }) {
      return Law::training;
    }
    return {};
  }

  float target_jitter() const override {
    if constexpr (requires { law_.target_jitter(); }) return law_.target_jitter();
    return 0;
  }

  void build(const DecoderInputs& inputs, Parameters& parameters) override {
    if constexpr (reads_training) law_.look_at(training_targets(inputs.train, inputs.framing));
    layer_ = parameters.add({inputs.summary_width, law_.outputs()});
    if constexpr (requires { law_.initial_output(0); }) {
      float* bias = parameters.values()[0].data() + layer_.bias;
      for (size_t i = 0; i < law_.outputs(); ++i) bias[i] = law_.initial_output(i);
    }
  }

  Lanes loss(Pass& pass, const Node& encoded, const Lanes& targets,
             Streams& /*streams*/) const override {
    const Node out = pass.dense(layer_, encoded);
    const Tile gradient = pass.gradient_of(out);
    Lanes losses;
    for (size_t lane = 0; lane < lane_count; ++lane) {
      losses[lane] = law_.loss({out.value, lane}, targets[lane], {gradient, lane});
    }
    return losses;
  }

  Lanes draw(Pass& pass, const Node& encoded, Streams& streams) const override {
    const Node out = pass.dense(layer_, encoded);
    const Lanes normals = streams.normal();
    const Lanes uniforms = streams.uniform();
    Lanes draws;
    for (size_t lane = 0; lane < lane_count; ++lane) {
      draws[lane] = law_.draw({out.value, lane}, {normals[lane], uniforms[lane]});
    }
    return draws;
  }

 private:
  Law law_;
  Layer layer_{};
};

}  // namespace headbench::nn

#define HEADBENCH_DISTRIBUTION(...) \
  HEADBENCH_DECODER(::headbench::nn::DistributionDecoder<__VA_ARGS__>)
