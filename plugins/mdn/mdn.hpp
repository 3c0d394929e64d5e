// A mixture density network (Bishop, 1994).
#pragma once

#include "headbench/nn/distribution.hpp"
#include "headbench/nn/normal.hpp"

namespace headbench::heads {

// Each component has three outputs: a logit, a mean and a log deviation.
struct Mdn {
  static constexpr const char* name = "mdn";
  static constexpr const char* summary =
      "a mixture of Gaussians, trained on negative log-likelihood";
  static constexpr bool has_density = true;
  static constexpr size_t max_components = 256;

  size_t components = 5;

  void declare(Options& options) {
    options.number("components", components, {1, max_components}, "Gaussians in the mixture");
  }

  size_t outputs() const { return 3 * components; }

  // Side by side across the data. Components that start alike stay alike on symmetric data.
  float initial_output(size_t index) const {
    const size_t k = index / 3;
    const float spacing = 4 / static_cast<float>(components);
    const float mean = spacing * (static_cast<float>(k) + 0.5F) - 2;
    return std::array{0.0F, mean, std::log(spacing / 2)}.at(index % 3);
  }

  float loss(nn::Outputs out, float target, nn::Outputs gradient) const {
    Shares prior;
    Shares posterior;
    for (size_t k = 0; k < components; ++k) {
      const auto own = component(out, k).loss(target);
      prior[k] = out[3 * k];
      posterior[k] = out[3 * k] - own.value;
      gradient[3 * k + 1] = own.by_mean;
      gradient[3 * k + 2] = own.by_log_deviation;
    }
    const float loss = softmax(prior) - softmax(posterior);
    for (size_t k = 0; k < components; ++k) {
      gradient[3 * k] = prior[k] - posterior[k];
      gradient[3 * k + 1] *= posterior[k];
      gradient[3 * k + 2] *= posterior[k];
    }
    return loss;
  }

  float draw(nn::Outputs out, nn::Noise noise) const {
    Shares prior;
    for (size_t k = 0; k < components; ++k) prior[k] = out[3 * k];
    softmax(prior);
    size_t chosen = 0;
    float below = 0;
    for (size_t k = 0; k + 1 < components; ++k) {
      below += prior[k];
      chosen += below < noise.uniform;
    }
    return component(out, chosen).draw(noise.normal);
  }

 private:
  using Shares = std::array<float, max_components>;

  static nn::Normal component(nn::Outputs out, size_t k) {
    return {out[3 * k + 1], out[3 * k + 2]};
  }

  // Turns logits into shares, and returns the log of the sum of their exponentials.
  float softmax(Shares& all) const {
    const auto logits = std::span(all).first(components);
    float largest = -INFINITY;
    for (const float logit : logits) largest = std::max(largest, logit);
    float sum = 0;
    for (float& logit : logits) {
      // Shares too small to matter would fill the backward pass with slow denormal numbers.
      logit = logit - largest < -30 ? 0 : std::exp(logit - largest);
      sum += logit;
    }
    for (float& logit : logits) logit /= sum;
    return largest + std::log(sum);
  }
};

}  // namespace headbench::heads
