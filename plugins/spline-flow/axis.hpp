#pragma once

#include "headbench/nn/distribution.hpp"

namespace headbench::heads {

// One axis of a spline: [-bound, bound], cut into bins by a softmax, then scaled. Its
// outputs, from `first` on, are the scale and a logit for each bin.
class Axis {
 public:
  static constexpr size_t max_bins = 64;
  static constexpr float bound = 3;

  Axis(nn::Outputs out, size_t first, size_t bins, float least_scale)
      : first_(first), bins_(bins), scale_(out[first], least_scale) {
    const auto logit = [&](size_t bin) { return out[first + 1 + bin]; };
    float largest = logit(0);
    for (size_t k = 1; k < bins; ++k) largest = std::max(largest, logit(k));
    float sum = 0;
    for (size_t k = 0; k < bins; ++k)
      sum += sizes_[k] = std::exp(std::max(logit(k) - largest, -30.0F));
    const float unit = spare() / sum;
    edges_[0] = -bound;
    for (size_t k = 0; k < bins; ++k) {
      sizes_[k] = least + unit * sizes_[k];
      edges_[k + 1] = edges_[k] + sizes_[k];
    }
  }

  float scale() const { return scale_.value; }

  // These three are before scaling.
  size_t bin_of(float value) const {
    return std::count_if(&edges_[1], &edges_[bins_], [=](float edge) { return edge <= value; });
  }
  float start(size_t bin) const { return edges_[bin]; }
  float size(size_t bin) const { return sizes_[bin]; }

  // A loss's derivatives; the last two are by one bin's start and size.
  struct Slopes {
    float scale, start, size;
  };

  void write_gradient(size_t bin, Slopes by, nn::Outputs gradient) const {
    gradient[first_] = by.scale * scale_.slope;
    const float before = edges_[bin] + bound - least * static_cast<float>(bin);
    const float mean = (by.start * before + by.size * (sizes_[bin] - least)) / spare();
    for (size_t k = 0; k < bins_; ++k) {
      const float own = (k < bin ? by.start : 0) + (k == bin ? by.size : 0);
      gradient[first_ + 1 + k] = (sizes_[k] - least) * (own - mean);
    }
  }

 private:
  static constexpr float least = 0.001F;
  float spare() const { return 2 * bound - least * static_cast<float>(bins_); }

  size_t first_, bins_;
  nn::Positive scale_;
  std::array<float, max_bins> sizes_;
  std::array<float, max_bins + 1> edges_;
};

}  // namespace headbench::heads
