// One piece of a monotone rational-quadratic spline (Gregory and Delbourgo, 1982).
#pragma once

#include <algorithm>
#include <cmath>

namespace headbench::heads {

// Rises by `height` over `width` from the corner (x, y), with the given slopes at its ends.
struct RationalQuadratic {
  float x, y, width, height, left_slope, right_slope;

  // f(at)^2 / 2 - log f'(at): the negative log density of `at`, less a constant, if f(at) is a
  // standard normal. Writes its derivative by each member; that by `at` is minus that by x.
  float loss(float at, RationalQuadratic& by) const {
    const float slope = height / width;
    const float bend = left_slope + right_slope - 2 * slope;
    const float t = std::clamp((at - x) / width, 0.0F, 1.0F);
    const float s = 1 - t;
    const float below = slope + bend * t * s;
    const float share = (slope * t * t + left_slope * t * s) / below;
    const float rise = right_slope * t * t + 2 * slope * t * s + left_slope * s * s;
    const float value = y + height * share;

    const float by_above = value * height / below;  // by the numerator of `share`
    const float by_below = 2 / below - by_above * share;
    const float by_rise = -1 / rise;
    const float by_slope =
        -2 / slope + by_above * t * t + by_below * (1 - 2 * t * s) + by_rise * 2 * t * s;
    const float by_t = by_above * (2 * slope * t + left_slope * (s - t)) +
                       by_below * bend * (s - t) +
                       by_rise * 2 * (right_slope * t + slope * (s - t) - left_slope * s);
    by = {.x = -by_t / width,
          .y = value,
          .width = -(by_t * t + by_slope * slope) / width,
          .height = value * share + by_slope / width,
          .left_slope = (by_above + by_below) * t * s + by_rise * s * s,
          .right_slope = by_below * t * s + by_rise * t * t};
    return value * value / 2 - std::log(slope * slope * rise / (below * below));
  }

  // The root of a quadratic, in the form that does not cancel.
  float inverse(float value) const {
    const double slope = height / width;
    const double share = std::clamp((value - y) / height, 0.0F, 1.0F);
    const double b = left_slope - share * (left_slope + right_slope - 2 * slope);
    const double root = std::sqrt(std::max(b * b + 4 * (slope - b) * slope * share, 0.0));
    return x + width * static_cast<float>(2 * slope * share / (b + root));
  }
};

}  // namespace headbench::heads
