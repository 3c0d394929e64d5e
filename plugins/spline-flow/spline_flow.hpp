// A neural spline flow of one value (Durkan et al., 2019): a spline takes it to a standard normal.
// Unlike the paper's, the spline's box can move and stretch, and its straight tails learn their
// slopes. With a fixed box on the normal's side, a point mass would leave the tails no probability.
#pragma once

#include "axis.hpp"
#include "headbench/nn/normal.hpp"
#include "rational_quadratic.hpp"

namespace headbench::heads {

// The outputs are the centres of the value's axis and the normal's, those two axes, and the slope
// at each knot.
class SplineFlow {
 public:
  static constexpr const char* name = "spline-flow";
  static constexpr const char* summary =
      "a normal law bent by a monotone spline, with an exact density";
  static constexpr bool has_density = true;
  static constexpr nn::TrainerOptions training{
      .steps = 12000, .learning_rate = 0.01, .weight_decay = 0.1, .average = 1000};

  void declare(Options& options) {
    options.number("bins", bins_, {1, Axis::max_bins}, "pieces of the spline");
    options.number("jitter", jitter_, {0, 1},
                   "noise on training targets, in deviations of the data");
  }

  // At a point mass the likelihood has no maximum, and chasing it starves all other values.
  float target_jitter() const { return jitter_; }

  size_t outputs() const { return first_slope() + bins_ + 1; }

  // Close to a standard normal.
  float initial_output(size_t index) const {
    const bool is_positive =
        index >= first_slope() || index == value_axis || index == normal_axis();
    return is_positive ? nn::Positive::at_one : 0;
  }

  float loss(nn::Outputs out, float target, nn::Outputs gradient) const {
    const Axis xs(out, value_axis, bins_, least_value_scale);
    const Axis ys(out, normal_axis(), bins_, least_normal_scale);
    const float at = (target - out[0]) / xs.scale();
    const size_t bin = xs.bin_of(at);
    const nn::Positive left(out[first_slope() + bin], least_slope);
    const nn::Positive right(out[first_slope() + bin + 1], least_slope);
    const RationalQuadratic piece = piece_of(xs, ys, bin, left, right);
    const auto [value, slope] = piece.evaluate(at);
    const float shift = std::tanh(out[1] / Axis::bound);
    const float normal = Axis::bound * shift + ys.scale() * value;

    const RationalQuadratic by = piece.gradient(at, normal * ys.scale());
    gradient[0] = by.x / xs.scale();
    gradient[1] = normal * (1 - shift * shift);
    xs.write_gradient(bin, {(1 + by.x * at) / xs.scale(), by.x, by.width}, gradient);
    ys.write_gradient(bin, {normal * value - 1 / ys.scale(), by.y, by.height}, gradient);
    for (size_t knot = 0; knot <= bins_; ++knot) gradient[first_slope() + knot] = 0;
    gradient[first_slope() + bin] = by.left_slope * left.slope;
    gradient[first_slope() + bin + 1] = by.right_slope * right.slope;
    return nn::Normal{0, 0}.loss(normal).value - std::log(slope * ys.scale() / xs.scale());
  }

  float draw(nn::Outputs out, nn::Noise noise) const {
    const Axis xs(out, value_axis, bins_, least_value_scale);
    const Axis ys(out, normal_axis(), bins_, least_normal_scale);
    const float value = (noise.normal - Axis::bound * std::tanh(out[1] / Axis::bound)) / ys.scale();
    const size_t bin = ys.bin_of(value);
    const nn::Positive left(out[first_slope() + bin], least_slope);
    const nn::Positive right(out[first_slope() + bin + 1], least_slope);
    return out[0] + xs.scale() * piece_of(xs, ys, bin, left, right).inverse(value);
  }

 private:
  // A draw divides by the last two. Were they free to vanish, or the normal's centre to run off, a
  // rollout that strays past the training data could explode.
  static constexpr float least_value_scale = 1e-4F, least_normal_scale = 0.3F, least_slope = 0.1F;

  static constexpr size_t value_axis = 2;
  size_t normal_axis() const { return value_axis + 1 + bins_; }
  size_t first_slope() const { return normal_axis() + 1 + bins_; }

  static RationalQuadratic piece_of(const Axis& xs, const Axis& ys, size_t bin, nn::Positive left,
                                    nn::Positive right) {
    return {xs.start(bin), ys.start(bin), xs.size(bin), ys.size(bin), left.value, right.value};
  }

  size_t bins_ = 8;
  float jitter_ = 0.003F;
};

}  // namespace headbench::heads
