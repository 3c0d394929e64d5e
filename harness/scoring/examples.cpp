#include "harness/scoring/examples.hpp"

#include <numeric>

#include "harness/metrics/evidence.hpp"
#include "harness/statistics/shape.hpp"
#include "headbench/simd/random.hpp"

namespace headbench::scoring {
namespace {

// At the default sizes these come to 28 KB a cell, and 6 more with denoising.
constexpr size_t most_paths = 20;
constexpr size_t most_levels = 200;
constexpr size_t most_denoising_levels = 20;

// From steps x draws, each step ascending, to steps x levels.
std::vector<float> thinned(std::span<const float> sorted, size_t steps, size_t most) {
  const size_t draws = sorted.size() / steps;
  const size_t levels = std::min(draws, most);
  std::vector<float> quantiles;
  for (size_t step = 0; step < steps; ++step) {
    for (size_t level = 0; level < levels; ++level) {
      quantiles.push_back(sorted[step * draws + (2 * level + 1) * draws / (2 * levels)]);
    }
  }
  return quantiles;
}

void keep_quantiles(std::span<const float> draws, Example& example) {
  const size_t horizon = example.future.size();
  example.quantiles = thinned(metrics::sort_steps(draws, horizon), horizon, most_levels);
  example.draws = draws.size() / horizon;
}

void keep_draws(std::span<const float> draws, Example& example) {
  const auto paths = draws.first(std::min(draws.size(), most_paths * example.future.size()));
  example.paths.assign(paths.begin(), paths.end());
  keep_quantiles(draws, example);
}

void keep_times(const Task& task, Example& example) {
  const Dataset& dataset = task.dataset();
  const size_t series = task.test().series[example.context];
  if (series >= dataset.series_times.size()) return;
  const WindowSize size = task.sizes().window;
  const std::vector<double>& times = dataset.series_times[series];
  const size_t after =
      dataset.series[series].end - (task.test().starts[example.context] + size.context);
  if (times.size() <= after) return;
  const auto end = times.end() - static_cast<ptrdiff_t>(after);
  // A short series has empty rows before its first.
  const auto shown = std::min(std::ssize(example.past), end - times.begin());
  example.past.erase(example.past.begin(), example.past.end() - shown);
  example.times.assign(end - shown, end);
  example.times.insert(example.times.end(), end + static_cast<ptrdiff_t>(size.gap),
                       end + static_cast<ptrdiff_t>(size.drawn()));
  example.is_dated = dataset.is_dated;
}

Example observed_at(const Task& task, size_t context) {
  const Dataset& dataset = task.dataset();
  const WindowSize size = task.sizes().window;
  const size_t wanted =
      dataset.has_truth ? std::max<size_t>(size.horizon / 2, 8) : past_to_show(size.horizon);
  const Contexts<float> window = task.scaled_contexts({task.test(), context, 1});
  const auto past =
      std::span(window.table.target).first(size.context).last(std::min(size.context, wanted));
  Example example{context,
                  task.scaling(task.test(), context).target,
                  size.gap,
                  {past.begin(), past.end()},
                  task.scaled_future(task.test(), context)};
  example.variable = dataset.variable;
  if (const auto name = dataset.names.find(task.test().series[context]);
      name != dataset.names.end())
    example.series = name->second;
  keep_times(task, example);
  return example;
}

// The scaled error of the context's last value as a forecast, or NaN if a value is missing.
double difficulty_of(const Task& task, size_t context) {
  const size_t row = task.test().starts[context] + task.sizes().window.context - 1;
  const float last =
      task.scaling(task.test(), context).target.apply(task.dataset().table.target[row]);
  double error = 0;
  for (const float value : task.scaled_future(task.test(), context))
    error += std::abs(value - last);
  return error;
}

}  // namespace

double shape_of(std::span<const float> sorted, size_t horizon) {
  return statistics::unlikeness_to_bell(
      thinned(sorted.first(sorted.size() / horizon), 1, most_levels));
}

Examples choose_examples(const Task& task, std::span<const double> shapes) {
  std::vector<std::pair<double, size_t>> order;
  for (size_t context = 0; context < task.test().count(); ++context) {
    const double key = shapes.empty() ? difficulty_of(task, context) : -shapes[context];
    if (std::isfinite(key)) order.emplace_back(key, context);
  }
  if (order.empty()) order.emplace_back(0, task.test().count() / 2);
  std::ranges::sort(order);
  Examples examples{.regions = task.dataset().regions};
  if (!shapes.empty() && order.size() > 1)
    examples.contexts.push_back(observed_at(task, order[0].second));
  examples.contexts.push_back(observed_at(task, order[order.size() / 2].second));
  return examples;
}

void ExampleKeeper::add(const Chunk& chunk, const Draws& draws, std::span<const double> losses) {
  for (Example& example : examples_.contexts) {
    if (example.context >= chunk.first && example.context < chunk.first + chunk.count)
      keep_draws(draws.of(example.context - chunk.first), example);
  }
  if (task_.dataset().has_truth) return;
  std::optional<size_t> worse;
  for (size_t i = 0; i < chunk.count; ++i) {
    if (!(losses[i] > worst_loss_)) continue;
    worst_loss_ = losses[i];
    worse = i;
  }
  if (worse) keep_draws(draws.of(*worse), worst_.emplace(observed_at(task_, chunk.first + *worse)));
}

Examples ExampleKeeper::finish() {
  if (worst_) {
    if (worst_->context != examples_.contexts.back().context)
      examples_.contexts.push_back(std::move(*worst_));
    examples_.contexts.back().is_worst = true;
  }
  return std::move(examples_);
}

size_t draws_for_figures(const Task& task) {
  constexpr size_t enough = 2500, most_values = 1 << 18;
  const Sizes& sizes = task.sizes();
  return std::min(
      {enough, task.test().count() * sizes.samples / 8, most_values / sizes.window.drawn()});
}

void draw_more(const Task& task, const Sampler& sampler, size_t draws, uint64_t seed,
               Examples& examples) {
  for (Example& example : examples.contexts) {
    if (example.is_worst || draws <= example.draws) continue;
    const Chunk chunk{task.test(), example.context, 1};
    keep_quantiles(sampler(chunk, draws, (Key(seed) / "figures").bits() >> 32).of(0), example);
  }
}

void keep_denoising(const Draws& trace, Example& example) {
  const size_t steps = denoising_stages * trace.horizon;
  example.denoising =
      thinned(metrics::sort_steps(trace.of(0), steps), steps, most_denoising_levels);
}

}  // namespace headbench::scoring
