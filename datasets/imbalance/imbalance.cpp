// A grid's imbalance in MW: the drivers' effects, plus a persistent residual with heavy tails.
#include <numeric>

#include "drivers.hpp"
#include "headbench/dataset.hpp"

namespace headbench::imbalance {
namespace {

// Student's t with 4 degrees of freedom has a quantile function in closed form (Shaw, 2006).
double next_residual(double residual, Key key) {
  const double uniform = key.uniform();
  const double root = std::sqrt(4 * uniform * (1 - uniform));
  const double size = 2 * std::sqrt(std::max(std::cos(std::acos(root) / 3) / root - 1, 0.0));
  return 0.85 * residual + 40 * std::copysign(size, uniform - 0.5);
}

}  // namespace

class Imbalance {
 public:
  static constexpr const char* name = "imbalance";
  static constexpr const char* summary = "a grid's imbalance, 96 steps a day, driven by covariates";
  static constexpr uint32_t data_version = 1;
  static constexpr DefaultSizes default_sizes{steps_per_day, steps_per_day, 100};

  void declare(Options& options) {
    options.number("strength", strength_, {0, 10}, "multiplies the effect of every covariate");
    options.number("days", days_, {7, 100'000}, "for training; a seventh as many validate");
  }

  void load(const Host& /*host*/, const hb_request& request, const Sink& sink) const {
    const size_t window = request.context + request.horizon;
    const size_t train = days_ * steps_per_day + window;
    const size_t validation = days_ / 7 * steps_per_day + window;
    if ((train + validation + request.contexts * window) * (1 + drivers.size()) >
        request.max_values) {
      throw std::runtime_error(
          "its series would pass the memory limit of " + std::to_string(request.max_values) +
          " values; lower --context, --horizon, --contexts or the option days");
    }
    for (const Driver& driver : drivers) sink.covariate(driver.name, true);
    sink.season(steps_per_day);
    sink.calendar(
        {.size = sizeof(hb_calendar), .frequency = "15 minutes", .stride = steps_per_day});

    // Every series reaches midnight at the end of its first context.
    const size_t start = steps_per_day - request.context % steps_per_day;
    const Key key(request.seed);
    add_series(sink, key / "train", start,
               {.length = train, .validation_start = train, .test_start = train});
    add_series(sink, key / "validation", start, {.length = validation, .test_start = validation});
    for (size_t context = 0; context < request.contexts; ++context) {
      add_series(sink, key / "test" / context, start, {.length = window});
    }
  }

  // The last reading and the covariates give the residual exactly, and nothing else is hidden.
  void truth(const hb_restart& restart) const {
    const hb_series& window = *restart.window;
    const size_t last = restart.context - 1;
    double* out = restart.out;
    for (size_t draw = 0; draw < restart.draws; ++draw) {
      const Key key = Key(restart.seed) / "truth" / restart.index / draw;
      double residual = window.values[last] - effect(window.known, last);
      for (size_t row = restart.context; row < window.length; ++row) {
        residual = next_residual(residual, key / row);
        *out++ = effect(window.known, row) + residual;
      }
    }
  }

 private:
  double effect(const double* const* known, size_t row) const {
    double sum = 0;
    for (const Driver& driver : drivers) sum += driver.effect * ((*known++)[row] - driver.usual);
    return strength_ * sum;
  }

  // `series` brings its length and its split.
  void add_series(const Sink& sink, Key key, size_t start, hb_series series) const {
    std::vector<uint32_t> clock(series.length);
    std::iota(clock.begin(), clock.end(), start);
    std::array<std::vector<double>, drivers.size()> columns;
    std::array<const double*, drivers.size()> known{};
    for (size_t i = 0; i < drivers.size(); ++i) {
      columns[i] = simulate(drivers[i], clock, key / drivers[i].name);
      known[i] = columns[i].data();
    }
    constexpr size_t burn_in = 60;
    double residual = 0;
    for (size_t step = 0; step < burn_in; ++step)
      residual = next_residual(residual, key / "before" / step);
    std::vector<double> values(series.length);
    for (size_t row = 0; row < series.length; ++row) {
      residual = next_residual(residual, key / "residual" / row);
      values[row] = effect(known.data(), row) + residual;
    }
    series.size = sizeof(hb_series);
    series.values = values.data();
    series.known = known.data();
    series.clock = clock.data();
    sink.series(series);
  }

  double strength_ = 1;
  size_t days_ = 2000;
};

}  // namespace headbench::imbalance

HEADBENCH_DATASET(headbench::imbalance::Imbalance)
