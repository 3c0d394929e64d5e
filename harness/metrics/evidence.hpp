// What a metric gets to see of one context. Values are in the data's units unless said otherwise.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <span>
#include <vector>

namespace headbench::metrics {

// One step's draws in ascending order.
struct Sorted {
  std::vector<double> values;
  double mean = 0;
  double variance = 0;     // unbiased
  double half_spread = 0;  // E|X - X'| / 2 over distinct pairs

  // Each value is offset + factor * scaled, for a positive factor.
  void assign(std::span<const float> scaled, double offset = 0, double factor = 1);

  double count() const { return static_cast<double>(values.size()); }

  // Interpolated at position p (count + 1), so that a new draw falls below it with probability p.
  double quantile(double p) const;

  // E|X - value|
  double mean_distance(double value) const;

  // That less half_spread, with no digits lost to an outermost draw, whose two parts cancel.
  double exact_crps(double value) const;
  // Whether a difference from half_spread has lost them.
  bool swamps(double difference) const { return half_spread > 1e9 * std::abs(difference); }
};

// A value's place among sorted draws.
struct Rank {
  uint32_t below, tied;

  // The chance that it lies between the quantiles `from` and `to` of the `count` draws, with ties
  // and the gap between two draws split evenly. For one more draw it averages exactly to - from.
  double chance_between(double from, double to, double count) const;
};

Rank rank_of(double value, const Sorted& among);
void rank_all(const Sorted& values, const Sorted& among, std::vector<Rank>& ranks);

// Among the levels of given quantiles, or their number if it is none of them.
inline size_t place_of(double level, std::span<const double> levels) {
  return std::ranges::find_if(levels,
                              [&](double given) { return std::abs(given - level) < 1e-9; }) -
         levels.begin();
}

// What is known of a context's series, whatever the head.
struct Background {
  double naive_error = NAN;            // of the seasonal naive forecast before the window
  double lowest = NAN, highest = NAN;  // of all its values
  double deviation = 1;
  double zero = 0;  // what 0 becomes when it is scaled and unscaled
};

struct StepEvidence {
  const Sorted& draws;
  double observed;
  Rank observed_rank;
  const Background& series;

  // On a simulator:
  const Sorted& truth;
  std::span<const Rank> ranks_in_truth;  // of each draw
  std::span<const double> summary;       // from the metric's own summarise_step

  std::span<const double> levels = {};  // if `draws` are no draws but the quantiles at these

  // The given quantile, or else the draws' as in Sorted.
  double quantile(double level) const {
    return levels.empty() ? draws.quantile(level) : draws.values[place_of(level, levels)];
  }
};

// Whole paths as draws x steps, still scaled: a distance times `unit` is in the data's units.
struct Paths {
  std::span<const float> values;
  size_t draws;
  double unit;

  size_t horizon() const { return values.size() / draws; }
};

struct PathEvidence {
  Paths paths;
  Paths observed;                   // one path
  std::span<const double> summary;  // from the metric's own summarise_paths
};

// E|X - Y| for X among `draws` and Y among `others`.
double mean_distance(const Sorted& draws, const Sorted& others, std::span<const Rank> ranks);

// Turns draws x steps into steps x draws, each step ascending.
std::vector<float> sort_steps(std::span<const float> draws, size_t horizon);

}  // namespace headbench::metrics
