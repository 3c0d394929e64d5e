#include "harness/scoring/examples.hpp"

#include <numeric>

#include "harness/metrics/evidence.hpp"

namespace headbench::scoring {
namespace {

// At the default sizes these come to 47 KB a cell, and 6 more with denoising.
constexpr size_t most_contexts = 6;
constexpr size_t most_paths = 20;
constexpr size_t most_levels = 100;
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

// By their last reading: the median context of each of the first slices, then an even spread.
std::vector<size_t> choose_contexts(const Task& task) {
  std::vector<size_t> order(task.test().count());
  std::iota(order.begin(), order.end(), 0);
  const WindowSize size = task.sizes().window;
  const std::vector<double>& values = task.dataset().table.target;
  // Figures join the last reading to the future.
  const auto has_gap = [&](size_t context) {
    return count_missing(values, task.test().starts[context] + size.context - 1, size.drawn() + 1) >
           0;
  };
  if (!std::ranges::all_of(order, has_gap)) std::erase_if(order, has_gap);
  std::ranges::sort(order, {}, [&](size_t context) {
    const double last = values[task.test().starts[context] + size.context - 1];
    const Scale scale = task.scaling(task.test(), context).target;
    return std::pair(std::isfinite(last) ? scale.apply(last) : 0, context);
  });
  std::vector<size_t> chosen;
  for (const std::vector<bool>& slice : task.test().slices) {
    std::vector<size_t> members = order;
    std::erase_if(members, [&](size_t context) { return !slice[context]; });
    if (members.empty() || chosen.size() == most_contexts / 2) continue;
    chosen.push_back(members[members.size() / 2]);
    std::erase(order, chosen.back());
  }
  const size_t rest = std::min(most_contexts - chosen.size(), order.size());
  for (size_t i = 0; i < rest; ++i)
    chosen.push_back(order[(2 * i + 1) * order.size() / (2 * rest)]);
  return chosen;
}

}  // namespace

Examples choose_examples(const Task& task) {
  const WindowSize size = task.sizes().window;
  const size_t shown = std::min(size.context, std::max<size_t>(size.horizon / 2, 8));
  Examples examples;
  for (const size_t context : choose_contexts(task)) {
    const Scale scale = task.scaling(task.test(), context).target;
    const Contexts<float> window = task.scaled_contexts({task.test(), context, 1});
    const auto past = std::span(window.table.target).first(size.context).last(shown);
    examples.contexts.push_back({context,
                                 scale,
                                 size.gap,
                                 {past.begin(), past.end()},
                                 task.scaled_future(task.test(), context)});
  }
  examples.regions = task.dataset().regions;
  return examples;
}

void keep_draws(const Chunk& chunk, const Draws& draws, Examples& examples) {
  for (Example& example : examples.contexts) {
    if (example.context < chunk.first || example.context >= chunk.first + chunk.count) continue;
    const auto own = draws.of(example.context - chunk.first);
    const auto paths = own.first(std::min(draws.per_context, most_paths) * draws.horizon);
    example.paths.assign(paths.begin(), paths.end());
    keep_quantiles(metrics::sort_steps(own, draws.horizon), example);
  }
}

void keep_quantiles(std::span<const float> sorted, Example& example) {
  example.quantiles = thinned(sorted, example.future.size(), most_levels);
}

void keep_denoising(const Draws& trace, Example& example) {
  const size_t steps = denoising_stages * trace.horizon;
  example.denoising =
      thinned(metrics::sort_steps(trace.of(0), steps), steps, most_denoising_levels);
}

}  // namespace headbench::scoring
