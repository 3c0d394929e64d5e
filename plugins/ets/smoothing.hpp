// Exponential smoothing with additive errors, a damped trend and a season (Hyndman, Koehler, Ord
// and Snyder, 2008), for 64 sets of parameters or 64 paths at once.
#pragma once

#include <algorithm>
#include <cmath>
#include <span>

#include "headbench/simd/random.hpp"

namespace headbench::heads {

// Oldest first, from the first value on. NaN marks a missing one.
struct History {
  std::vector<float> values;
  std::vector<uint32_t> phases;  // each value's place in the season, and then each future step's
};

// The shares of an error that each state takes up, and what a step leaves of the trend.
struct Gains {
  Lanes level, trend, season, damping;
};

class Smoother {
 public:
  // The first states come from the first cycles, and are not optimised. A `period` of 1 is no
  // season.
  Smoother(const History& history, size_t period, bool has_trend) : season_(period) {
    const std::span<const float> values = history.values;
    const std::vector<float> pattern = first_pattern(history, period);
    double count = 0, times = 0, squares = 0, sum = 0, products = 0;
    for (size_t time = 0; time < values.size() && (count < 10 || time < 2 * period); ++time) {
      const double value = values[time] - pattern[history.phases[time] % period],
                   at = static_cast<double>(time) + 1;
      if (std::isnan(value)) continue;
      count += 1;
      times += at;
      squares += at * at;
      sum += value;
      products += at * value;
    }
    const double slope =
        has_trend ? (count * products - times * sum) / (count * squares - times * times) : 0;
    trend_.fill(static_cast<float>(slope));
    level_.fill(static_cast<float>((sum - slope * times) / count));
    for (size_t phase = 0; phase < period; ++phase) season_[phase].fill(pattern[phase]);
  }

  Lanes expected(const Gains& gains, size_t phase) const {
    const Lanes& season = season_[phase % season_.size()];
    Lanes next;
    for (size_t lane = 0; lane < lane_count; ++lane)
      next[lane] = level_[lane] + gains.damping[lane] * trend_[lane] + season[lane];
    return next;
  }

  void advance(const Gains& gains, size_t phase, const Lanes errors) {
    Lanes& season = season_[phase % season_.size()];
    for (size_t lane = 0; lane < lane_count; ++lane) {
      const float kept = gains.damping[lane] * trend_[lane];
      level_[lane] += kept + gains.level[lane] * errors[lane];
      trend_[lane] = kept + gains.trend[lane] * errors[lane];
      season[lane] += gains.season[lane] * errors[lane];
    }
  }

  // Returns each lane's sum of squared errors.
  Lanes read(const History& history, const Gains& gains) {
    Lanes squares{};
    for (size_t time = 0; const float value : history.values) {
      const size_t phase = history.phases[time++];
      Lanes errors = expected(gains, phase);
      for (size_t lane = 0; lane < lane_count; ++lane) {
        errors[lane] = std::isnan(value) ? 0 : value - errors[lane];
        squares[lane] += errors[lane] * errors[lane];
      }
      advance(gains, phase, errors);
    }
    return squares;
  }

 private:
  // Each phase's mean distance from a centred moving mean.
  static std::vector<float> first_pattern(const History& history, size_t period) {
    constexpr size_t most_cycles = 8;
    const std::span values =
        std::span(history.values).first(std::min(history.values.size(), most_cycles * period));
    std::vector<double> sums{0}, counts{0};
    for (const float value : values) {
      sums.push_back(sums.back() + (std::isnan(value) ? 0 : value));
      counts.push_back(counts.back() + (std::isnan(value) ? 0 : 1));
    }
    std::vector<float> pattern(period), seen(period);
    for (size_t time = 0; time < values.size(); ++time) {
      if (std::isnan(values[time])) continue;
      const size_t from = std::min(std::max(time, period / 2) - period / 2, values.size() - period);
      const double mean =
          (sums[from + period] - sums[from]) / (counts[from + period] - counts[from]);
      const size_t phase = history.phases[time] % period;
      pattern[phase] += (values[time] - static_cast<float>(mean) - pattern[phase]) / ++seen[phase];
    }
    return pattern;
  }

  Lanes level_{}, trend_{};
  std::vector<Lanes> season_;
};

}  // namespace headbench::heads
