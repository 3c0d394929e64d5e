#include "harness/evaluation/examples.hpp"

#include <algorithm>
#include <numeric>

#include "harness/metrics/steps.hpp"

namespace headbench::evaluation {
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
std::vector<size_t> choose_contexts(const Benchmark& benchmark) {
  const Task& task = benchmark.task();
  std::vector<size_t> order(task.test().count());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](size_t context) {
    const size_t last = task.test().starts[context] + task.sizes().window.context - 1;
    const host::Scale scale = task.scaling(task.test(), context).columns[0];
    return std::pair(scale.apply(task.dataset().table.columns[0][last]), context);
  });
  std::vector<size_t> chosen;
  for (const std::vector<bool>& slice : benchmark.slices()) {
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

store::Examples choose_examples(const Benchmark& benchmark) {
  const Task& task = benchmark.task();
  const host::WindowSize size = task.sizes().window;
  const size_t shown = std::min(size.context, std::max<size_t>(size.horizon / 2, 8));
  store::Examples examples;
  for (const size_t context : choose_contexts(benchmark)) {
    const host::Scale scale = task.scaling(task.test(), context).columns[0];
    const host::Contexts<float> window = task.scaled_contexts({task.test(), context, 1});
    const auto past = std::span(window.table.columns[0]).first(size.context).last(shown);
    examples.contexts.push_back({context,
                                 scale.mean,
                                 scale.deviation,
                                 size.gap,
                                 {past.begin(), past.end()},
                                 task.scaled_future(task.test(), context)});
  }
  for (const auto& [name, lower, upper] : task.dataset().regions) {
    examples.regions.push_back({name, lower, upper});
  }
  return examples;
}

void keep_draws(const Benchmark& benchmark, const Chunk& chunk, std::span<const float> draws,
                store::Cell& cell) {
  const size_t values = draws.size() / chunk.count;
  for (store::Example& example : cell.examples.contexts) {
    if (example.context < chunk.first || example.context >= chunk.first + chunk.count) continue;
    const size_t steps = example.future.size();
    const auto own = draws.subspan((example.context - chunk.first) * values, values);
    const auto paths = own.first(std::min(values, most_paths * steps));
    example.paths.assign(paths.begin(), paths.end());
    // The truth is drawn from the many draws that heads are scored against, not from its row's few.
    example.quantiles =
        thinned(cell.head == store::truth_head ? benchmark.truth(chunk.set, example.context).sorted
                                               : metrics::sort_steps(own, steps),
                steps, most_levels);
  }
}

void keep_denoising(const Task& task, host::Worker& head, store::Cell& cell) {
  store::Example& example = cell.examples.contexts.front();
  const host::Draws draws = head.call(
      host::Sample{task.scaled_contexts({task.test(), example.context, 1}), task.sizes().samples,
                   static_cast<uint64_t>(cell.seed), store::denoising_stages});
  const size_t steps = store::denoising_stages * example.future.size();
  example.denoising = thinned(metrics::sort_steps(draws, steps), steps, most_denoising_levels);
}

}  // namespace headbench::evaluation
