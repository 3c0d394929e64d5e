// A neural spline flow of one value (Durkan et al., 2019). The value is shifted and scaled, and a
// spline then takes it to a standard normal. Unlike the paper's, its straight tails learn their
// slopes.
#pragma once

#include "headbench/nn/distribution.hpp"
#include "headbench/nn/positive.hpp"
#include "rational_quadratic.hpp"

namespace headbench::heads {

// The outputs are a location, a scale, each bin's width and height, and the slope at each knot.
class SplineFlow {
 public:
  static constexpr const char* name = "spline-flow";
  static constexpr const char* summary =
      "a normal law bent by a monotone spline, with an exact density";
  static constexpr bool has_density = true;
  static constexpr nn::TrainerOptions training{
      .steps = 12000, .learning_rate = 0.01, .weight_decay = 0.1, .average = 1000};

  void declare(Options& options) {
    options.number("bins", bins_, {1, max_bins}, "pieces of the spline");
  }

  size_t outputs() const { return first_slope() + bins_ + 1; }

  // A standard normal.
  float initial_output(size_t index) const {
    return index == scale_output || index >= first_slope() ? nn::Positive::at_one : 0;
  }

  float loss(nn::Outputs out, float target, nn::Outputs gradient) const {
    constexpr float half_log_two_pi = 0.9189385332F;
    const nn::Positive scale(out[scale_output]);
    const float at = (target - out[0]) / scale.value;
    for (size_t i = first_width; i < outputs(); ++i) gradient[i] = 0;
    const auto [value, by_at] =
        std::abs(at) < bound ? spline_loss(out, at, gradient) : tail_loss(out, at, gradient);
    gradient[0] = -by_at / scale.value;
    gradient[scale_output] = (1 - by_at * at) / scale.value * scale.slope;
    return half_log_two_pi + std::log(scale.value) + value;
  }

  float draw(nn::Outputs out, nn::Noise noise) const {
    return out[0] + nn::Positive(out[scale_output]).value * inverse(out, noise.normal);
  }

 private:
  static constexpr size_t max_bins = 64;
  static constexpr size_t scale_output = 1, first_width = 2;
  static constexpr float bound = 3;  // the spline maps [-bound, bound] onto itself
  size_t first_height() const { return first_width + bins_; }
  size_t first_slope() const { return first_height() + bins_; }

  // [-bound, bound] cut into bins by a softmax of outputs.
  class Bins {
   public:
    Bins(nn::Outputs out, size_t first, size_t count) : first_(first), count_(count) {
      float largest = out[first];
      for (size_t k = 1; k < count; ++k) largest = std::max(largest, out[first + k]);
      float sum = 0;
      for (size_t k = 0; k < count; ++k)
        sum += sizes_[k] = std::exp(std::max(out[first + k] - largest, -30.0F));
      const float unit = spare() / sum;
      edges_[0] = -bound;
      for (size_t k = 0; k < count; ++k) {
        sizes_[k] = least + unit * sizes_[k];
        edges_[k + 1] = edges_[k] + sizes_[k];
      }
    }

    size_t holding(float value) const {
      return std::count_if(&edges_[1], &edges_[count_], [=](float edge) { return edge <= value; });
    }
    float start(size_t bin) const { return edges_[bin]; }
    float size(size_t bin) const { return sizes_[bin]; }

    void write_gradient(size_t bin, float by_start, float by_size, nn::Outputs gradient) const {
      const float before = edges_[bin] + bound - least * static_cast<float>(bin);
      const float mean = (by_start * before + by_size * (sizes_[bin] - least)) / spare();
      for (size_t k = 0; k < count_; ++k) {
        const float own = (k < bin ? by_start : 0) + (k == bin ? by_size : 0);
        gradient[first_ + k] = (sizes_[k] - least) * (own - mean);
      }
    }

   private:
    static constexpr float least = 0.001F;
    float spare() const { return 2 * bound - least * static_cast<float>(count_); }

    size_t first_, count_;
    std::array<float, max_bins> sizes_;
    std::array<float, max_bins + 1> edges_;
  };

  struct Loss {
    float value, by_at;
  };

  static RationalQuadratic piece(const Bins& xs, const Bins& ys, size_t bin, nn::Positive left,
                                 nn::Positive right) {
    return {xs.start(bin), ys.start(bin), xs.size(bin), ys.size(bin), left.value, right.value};
  }

  Loss spline_loss(nn::Outputs out, float at, nn::Outputs gradient) const {
    const Bins xs(out, first_width, bins_);
    const Bins ys(out, first_height(), bins_);
    const size_t bin = xs.holding(at);
    const nn::Positive left(out[first_slope() + bin]);
    const nn::Positive right(out[first_slope() + bin + 1]);
    RationalQuadratic by{};
    const float value = piece(xs, ys, bin, left, right).loss(at, by);
    xs.write_gradient(bin, by.x, by.width, gradient);
    ys.write_gradient(bin, by.y, by.height, gradient);
    gradient[first_slope() + bin] = by.left_slope * left.slope;
    gradient[first_slope() + bin + 1] = by.right_slope * right.slope;
    return {value, -by.x};
  }

  size_t tail_slope(float side) const { return first_slope() + (side > 0 ? bins_ : 0); }

  Loss tail_loss(nn::Outputs out, float at, nn::Outputs gradient) const {
    const float end = std::copysign(bound, at);
    const nn::Positive slope(out[tail_slope(at)]);
    const float normal = end + slope.value * (at - end);
    gradient[tail_slope(at)] = (normal * (at - end) - 1 / slope.value) * slope.slope;
    return {normal * normal / 2 - std::log(slope.value), normal * slope.value};
  }

  float inverse(nn::Outputs out, float normal) const {
    if (std::abs(normal) >= bound) {
      const float end = std::copysign(bound, normal);
      return end + (normal - end) / nn::Positive(out[tail_slope(normal)]).value;
    }
    const Bins ys(out, first_height(), bins_);
    const size_t bin = ys.holding(normal);
    return piece({out, first_width, bins_}, ys, bin, nn::Positive(out[first_slope() + bin]),
                 nn::Positive(out[first_slope() + bin + 1]))
        .inverse(normal);
  }

  size_t bins_ = 8;
};

}  // namespace headbench::heads
