// Exponential smoothing, fitted to each context on its own. Where the usual family has
// multiplicative errors and seasons, this one has the additive models of the logarithm.
#include <optional>

#include "headbench/head.hpp"
#include "headbench/nn/inputs/history.hpp"
#include "smoothing.hpp"

namespace headbench::heads {
namespace {

struct Form {
  size_t period;
  bool has_trend, is_logged;

  // Gains, first states and the variance.
  double parameter_count() const {
    return 3 + (has_trend ? 3 : 0) + (period > 1 ? static_cast<double>(period) : 0);
  }
};

// The four gains, each as a place from 0 to 1 in its usual range.
using Point = std::array<float, 4>;
using Points = std::array<Point, lane_count>;

Gains gains_at(const Points& points, const Form& form) {
  Gains gains{};
  for (size_t lane = 0; const auto& [level, trend, season, damping] : points) {
    gains.level[lane] = level * level;
    gains.trend[lane] = form.has_trend ? gains.level[lane] * trend * trend * trend : 0;
    gains.season[lane] = form.period > 1 ? (1 - gains.level[lane]) * season * season : 0;
    gains.damping[lane++] = 0.8F + 0.18F * damping;
  }
  return gains;
}

struct Fit {
  Form form;
  Point point;
  double criterion, deviation;
};

// By a random search that closes in on its best point, and Akaike's corrected criterion.
Fit fit_form(const History& history, const Form& form, double count) {
  const Smoother start(history, form.period, form.has_trend);
  Point best{0.5, 0.5, 0.5, 0.5};
  double least = 0;
  for (uint64_t round = 0; const float reach : {0.6F, 0.25F, 0.08F}) {
    Points points;
    points.fill(best);
    Streams streams{Key(round++)};
    for (size_t gain = 0; gain < best.size(); ++gain) {
      const Lanes moves = streams.uniform();
      for (size_t lane = 1; lane < lane_count; ++lane)
        points[lane][gain] = std::clamp(best[gain] + reach * (2 * moves[lane] - 1), 0.0F, 1.0F);
    }
    const Lanes squares = Smoother(start).read(history, gains_at(points, form));
    const auto lowest = std::ranges::min_element(
        squares, {}, [](float sum) { return std::isnan(sum) ? INFINITY : sum; });
    best = points[lowest - squares.begin()];
    least = *lowest;
  }
  const double fitted = form.parameter_count();
  return {form, best, count * std::log(least / count) + 2 * fitted * count / (count - fitted - 1),
          std::sqrt(least / std::max(count - fitted + 1, 1.0))};
}

// Squared errors would let one set the whole fit.
std::vector<float> without_outlier(std::span<const float> context) {
  TileBuffer rows(context.size());
  for (size_t time = 0; time < rows.size(); ++time) rows[time].fill(context[time]);
  nn::tame_outlier(rows, 0);
  std::vector<float> values(rows.size());
  std::ranges::transform(rows, values.begin(), [](const Lanes& row) { return row[0]; });
  return values;
}

// One window's values, as they are and as logarithms of their ratio to the last.
class Series {
 public:
  Series(const hb_windows& windows, size_t window)
      : units_(units_in_context(windows, window)), season_(windows.season) {
    const std::vector<float> context = without_outlier(context_of(windows, window));
    const auto is_there = [](float value) { return std::isfinite(value); };
    const size_t first = std::ranges::find_if(context, is_there) - context.begin();
    for (size_t time = first; time < context.size() + windows.horizon; ++time)
      plain_.phases.push_back(season_ > 1 ? windows.clock[windows.starts[window] + time] % season_
                                          : 0);
    logged_.phases = plain_.phases;
    last_ = *std::find_if(context.rbegin(), context.rend(), is_there);
    for (const float value : std::span(context).subspan(first)) {
      plain_.values.push_back(value - last_);
      logged_.values.push_back(static_cast<float>(std::log1p((value - last_) / above_zero(last_))));
      if (!is_there(value)) continue;
      count_ += 1;
      is_positive_ &= above_zero(value) > 1e-6 * std::abs(value);
      log_slopes_ += std::log(above_zero(value));
      lowest_ = std::min(lowest_, value - last_);
      highest_ = std::max(highest_, value - last_);
    }
  }

  // Too short a series gets a constant level, with the spread of the training data.
  Fit best_fit() const {
    Fit best{{1, false, false}, {}, INFINITY, 1};
    for (size_t choice = 0; choice < 8; ++choice) {
      const bool has_season = (choice & 4) != 0;
      const Form form{has_season ? season_ : 1, (choice & 2) != 0, (choice & 1) != 0};
      if ((has_season && (season_ < 2 || plain_.values.size() < 2 * season_)) ||
          (form.is_logged && !is_positive_) || count_ <= form.parameter_count() + 1)
        continue;
      Fit fit = fit_form(form.is_logged ? logged_ : plain_, form, count_);
      if (form.is_logged) fit.criterion += 2 * log_slopes_;
      if (fit.criterion < best.criterion) best = fit;
    }
    return best;
  }

  // Writes draws x horizon.
  void simulate(const Fit& fit, Key key, size_t draws, float* out) const {
    const History& history = fit.form.is_logged ? logged_ : plain_;
    Points points;
    points.fill(fit.point);
    const Gains gains = gains_at(points, fit.form);
    Smoother now(history, fit.form.period, fit.form.has_trend);
    now.read(history, gains);
    const std::span phases = std::span(history.phases).subspan(history.values.size());
    // The exponential of a long random walk has no bound.
    const double most_rise = highest_ + 4.0 * (highest_ - lowest_);
    for (size_t first = 0; first < draws; first += lane_count) {
      Smoother paths = now;
      Streams streams(key, first);
      for (size_t step = 0; step < phases.size(); ++step) {
        const Lanes expected = paths.expected(gains, phases[step]);
        Lanes errors = streams.normal();
        for (float& error : errors) error *= static_cast<float>(fit.deviation);
        paths.advance(gains, phases[step], errors);
        for (size_t lane = 0; lane < std::min(lane_count, draws - first); ++lane) {
          double rise = expected[lane] + errors[lane];
          if (fit.form.is_logged) rise = std::min(above_zero(last_) * std::expm1(rise), most_rise);
          out[(first + lane) * phases.size() + step] =
              std::clamp(static_cast<float>(last_ + rise), units_.lower, units_.upper);
        }
      }
    }
  }

 private:
  double above_zero(float value) const { return value + units_.mean / units_.deviation; }

  Units units_;
  size_t season_;
  History plain_, logged_;
  float last_, lowest_ = 0, highest_ = 0;  // the extremes are from the last
  double count_ = 0, log_slopes_ = 0;
  bool is_positive_ = true;
};

}  // namespace

class Ets {
 public:
  static constexpr const char* name = "ets";
  static constexpr const char* summary =
      "a baseline: exponential smoothing, fitted to each context";
  static constexpr uint32_t flags =
      HB_HEAD_CONCURRENT | HB_HEAD_BATCH_INVARIANT | HB_HEAD_TAKES_MISSING;

  static void fit(const Host& /*host*/, const hb_training& /*training*/) {}
  static void save(const Host& /*host*/, ModelWriter& /*writer*/) {}
  static void restore(const Host& /*host*/, const hb_training& /*training*/,
                      ModelReader& /*reader*/) {}

  static void sample(const Host& /*host*/, const hb_sampling& sampling) {
    const hb_windows& contexts = *sampling.contexts;
    for (size_t context = 0; context < contexts.count; ++context) {
      const Series series(contexts, context);
      series.simulate(series.best_fit(),
                      Key(sampling.seed) / name / (sampling.first_index + context), sampling.draws,
                      sampling.out + context * sampling.draws * contexts.horizon);
    }
  }
};

}  // namespace headbench::heads

HEADBENCH_HEAD(headbench::heads::Ets)
