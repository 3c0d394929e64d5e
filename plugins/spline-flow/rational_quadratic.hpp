// One piece of a monotone rational-quadratic spline (Gregory and Delbourgo, 1982).
#pragma once

#include <algorithm>
#include <cmath>

namespace headbench::heads {

// Rises by `height` over `width` from the corner (x, y), and runs on straight with its end slopes.
struct RationalQuadratic {
  float x, y, width, height, left_slope, right_slope;

  struct Point {
    float value, slope;
  };

  Point evaluate(float at) const {
    if (at < x) return {y + left_slope * (at - x), left_slope};
    if (at > x + width) return {y + height + right_slope * (at - x - width), right_slope};
    const auto [mean_slope, t, s, below, share, rise] = terms(at);
    return {y + height * share, mean_slope * mean_slope * rise / (below * below)};
  }

  // The derivative of by_value * value - log(slope) by each member. That by `at` is minus that by
  // x.
  RationalQuadratic gradient(float at, float by_value) const {
    if (at < x) {
      return {.x = -by_value * left_slope,
              .y = by_value,
              .left_slope = by_value * (at - x) - 1 / left_slope};
    }
    if (at > x + width) {
      return {.x = -by_value * right_slope,
              .y = by_value,
              .width = -by_value * right_slope,
              .height = by_value,
              .right_slope = by_value * (at - x - width) - 1 / right_slope};
    }
    const auto [mean_slope, t, s, below, share, rise] = terms(at);
    const float by_above = by_value * height / below;  // by the numerator of `share`
    const float by_below = 2 / below - by_above * share;
    const float by_rise = -1 / rise;
    const float by_mean_slope =
        -2 / mean_slope + by_above * t * t + by_below * (1 - 2 * t * s) + by_rise * 2 * t * s;
    const float by_t = by_above * (2 * mean_slope * t + left_slope * (s - t)) +
                       by_below * bend() * (s - t) +
                       by_rise * 2 * (right_slope * t + mean_slope * (s - t) - left_slope * s);
    return {.x = -by_t / width,
            .y = by_value,
            .width = -(by_t * t + by_mean_slope * mean_slope) / width,
            .height = by_value * share + by_mean_slope / width,
            .left_slope = (by_above + by_below) * t * s + by_rise * s * s,
            .right_slope = by_below * t * s + by_rise * t * t};
  }

  float inverse(float value) const {
    if (value <= y) return x + (value - y) / left_slope;
    if (value >= y + height) return x + width + (value - y - height) / right_slope;
    // The root of a quadratic, which loses too many digits in float32.
    const double mean_slope = height / width;
    const double share = std::min((value - y) / height, 1.0F);
    const double b = left_slope - share * (double{left_slope} + right_slope - 2 * mean_slope);
    const double root = std::sqrt(std::max(b * b + 4 * (mean_slope - b) * mean_slope * share, 0.0));
    return x + width * static_cast<float>(2 * mean_slope * share / (b + root));
  }

 private:
  // t is the share of the width that is behind, and s the rest. `share` is that of the height.
  struct Terms {
    float mean_slope, t, s, below, share, rise;
  };

  float bend() const { return left_slope + right_slope - 2 * height / width; }

  Terms terms(float at) const {
    const float mean_slope = height / width;
    const float t = std::min((at - x) / width, 1.0F);
    const float s = 1 - t;
    const float below = mean_slope + bend() * t * s;
    return {mean_slope,
            t,
            s,
            below,
            (mean_slope * t * t + left_slope * t * s) / below,
            right_slope * t * t + 2 * mean_slope * t * s + left_slope * s * s};
  }
};

}  // namespace headbench::heads
