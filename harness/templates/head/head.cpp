// A logistic law for the next value. Put your own in its place: the encoder, trainer and rollout
// are those of the shipped heads. Values are scaled to mean 0 and deviation 1.
#include <algorithm>
#include <cmath>
#include <span>

#include "headbench/nn/distribution.hpp"

namespace {

using headbench::nn::Noise;
using headbench::nn::Outputs;

float softplus(float x) { return std::max(x, 0.0F) + std::log1p(std::exp(-std::abs(x))); }
float sigmoid(float x) { return 1 / (1 + std::exp(-x)); }

struct Head {
  static constexpr const char* name = "@NAME@";
  static constexpr const char* summary = "a logistic law, trained on negative log-likelihood";
  static constexpr bool has_density = true;  // the loss is the negative log density

  float min_scale = 0.001F;

  // A member's initial value is the default. Set it with --head @NAME@:min_scale=0.1
  void declare(headbench::Options& options) {
    options.number("min_scale", min_scale, {1e-6, 10}, "the narrowest that the law may be");
  }

  // Before training, a head may look at a sorted sample of the targets that `loss` will get, to
  // find a bound or a point mass, say. This one takes a first guess of its location from them.
  float median = 0;
  void look_at(std::span<const float> targets) { median = targets[targets.size() / 2]; }
  float initial_output(size_t index) const { return index == 0 ? median : 0; }

  // How many numbers the network gives for each example: here a location and a raw scale.
  static size_t outputs() { return 2; }

  // Returns one example's loss, and writes its derivative by every output.
  float loss(Outputs out, float target, Outputs gradient) const {
    const float z = (target - out[0]) / scale(out);
    const float slope = std::tanh(z / 2);  // of the loss, by z
    gradient[0] = -slope / scale(out);
    gradient[1] = (1 - z * slope) / scale(out) * sigmoid(out[1]);
    return softplus(z) + softplus(-z) + std::log(scale(out));
  }

  // Turns noise, a standard normal and a uniform in (0, 1), into one draw.
  float draw(Outputs out, Noise noise) const {
    return out[0] + scale(out) * std::log(noise.uniform / (1 - noise.uniform));
  }

  float scale(Outputs out) const { return min_scale + softplus(out[1]); }
};

}  // namespace

HEADBENCH_DISTRIBUTION(Head)
