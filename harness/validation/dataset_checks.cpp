#include <fmt/core.h>

#include <algorithm>

#include "harness/evaluation/benchmark.hpp"
#include "harness/evaluation/independence.hpp"
#include "harness/metrics/steps.hpp"
#include "harness/statistics/blocks.hpp"
#include "harness/statistics/holm.hpp"
#include "harness/validation/checks.hpp"

namespace headbench::validation {
namespace {
using evaluation::Benchmark;
using evaluation::Chunk;

constexpr size_t draws = 19;
constexpr double false_alarms = 2e-4;

// Quantities of the realised value's rank, each of which averages zero if the truth is right.
struct RankTest {
  const char* fault;
  double (*term)(const metrics::Rank& rank, double last_value);
};

double between(const metrics::Rank& rank, double from, double to) {
  return rank.chance_between(from, to, draws) - (to - from);
}

constexpr RankTest rank_tests[] = {
    {"the truth is shifted",
     [](const metrics::Rank& rank, double) { return between(rank, 0, 0.5); }},
    {"the truth's spread is wrong",
     [](const metrics::Rank& rank, double) { return between(rank, 0.2, 0.8); }},
    {"the truth's lower tail is wrong",
     [](const metrics::Rank& rank, double) { return between(rank, 0, 0.05); }},
    {"the truth's upper tail is wrong",
     [](const metrics::Rank& rank, double) { return between(rank, 0.95, 1); }},
    // Ranks are uniform even among draws that ignore the context, but then they depend on it.
    {"the truth does not follow the context",
     [](const metrics::Rank& rank, double last) {
       return std::tanh(last) * between(rank, 0, 0.5);
     }},
};

std::string check_ranks(const evaluation::Task& task, const evaluation::Sampler& truth) {
  const evaluation::ContextSet& test = task.test();
  const host::WindowSize size = task.sizes().window;
  const std::array<size_t, 2> steps{0, size.horizon - 1};
  constexpr size_t tests = std::size(rank_tests);
  std::vector blocks(steps.size() * tests,
                     std::vector<double>(statistics::block_count(test.count())));
  for_each_chunk(test, draws * size.horizon, [&](const Chunk& chunk) {
    const host::Draws drawn = truth(chunk, draws, 0);
    const std::vector<float> contexts = task.scaled_contexts(chunk).table.columns[0];
    metrics::Sorted sorted;
    for (size_t i = 0; i < chunk.count; ++i) {
      const auto paths = std::span(drawn).subspan(i * draws * size.horizon, draws * size.horizon);
      const std::vector<float> by_step = metrics::sort_steps(paths, size.horizon);
      const std::vector<float> future = task.scaled_future(test, chunk.first + i);
      for (size_t index = 0; index < blocks.size(); ++index) {
        const size_t step = steps.at(index / tests);
        sorted.assign(std::span(by_step).subspan(step * draws, draws));
        blocks[index][statistics::block_of(chunk.first + i, test.count())] +=
            rank_tests[index % tests].term(rank_of(future[step], sorted),
                                           contexts[i * size.length() + size.context - 1]);
      }
    }
  });
  std::vector<double> p_values;
  p_values.reserve(blocks.size());
  for (const auto& sums : blocks) {
    const statistics::Estimate mean = statistics::mean_of_blocks(sums, test.dof);
    // Where every value ties, the terms are zero but for rounding.
    p_values.push_back(std::abs(mean.value) < 1e-9 ? 1 : mean.p_value());
  }
  const auto worst = static_cast<size_t>(std::ranges::min_element(p_values) - p_values.begin());
  if (statistics::holm(p_values)[worst] >= false_alarms) return {};
  return fmt::format(
      "{} at step {} (p = {:.0e}). The truth must continue a context as the series does, drawing "
      "any "
      "hidden state from its law given the context",
      rank_tests[worst % tests].fault, steps.at(worst / tests) + 1, p_values[worst]);
}

evaluation::Sampler truth_of(Benchmark& benchmark, const host::WorkerOptions& options) {
  return [&benchmark, options](const Chunk& chunk, size_t count, uint64_t seed) {
    host::Draws drawn;
    benchmark.with_simulator(options, [&](host::Worker& simulator) {
      drawn = simulator.call(benchmark.restart(chunk, count, seed));
    });
    return drawn;
  };
}

}  // namespace

void check_dataset(const host::Configured& dataset, const host::WorkerOptions& options,
                   const Check& check) {
  const evaluation::Sizes sizes{
      .contexts = 4000, .samples = draws, .truth_samples = draws, .given{"contexts"}};
  host::WorkerOptions threaded = options;
  threaded.threads = several_threads;
  std::optional<Benchmark> one;
  std::optional<Benchmark> other;
  const bool loads = check("loads series that give windows in every split", [&] {
    one.emplace(dataset, sizes, options);
    other.emplace(dataset, sizes, threaded);
    return "";
  });
  if (!loads) return;
  const bool repeats = check("repeats from a seed, on any number of threads", [&] {
    if (one->description() == other->description()) return "";
    return "a second load gave other series. Take all randomness from the request's seed, with a "
           "stream for each series";
  });
  if (!repeats || !one->has_truth()) return;

  const evaluation::Task& task = one->task();
  const evaluation::Sampler truth = truth_of(*one, options);
  const bool draws_truth =
      check("writes a finite truth that repeats, on any number of threads", [&] {
        const Chunk chunk{task.test(), 0, std::min<size_t>(task.test().count(), 50)};
        if (truth(chunk, draws, 0) == truth_of(*other, threaded)(chunk, draws, 0)) return "";
        return "a second call gave other draws. Key the truth by the restart's seed and index, and "
               "share no state between calls";
      });
  if (!draws_truth) return;
  check("draws its truth independently", [&] {
    const std::string fault = check_independence(task, truth, 0);
    return fault.empty() ? fault : fault + ". Key fresh noise by seed, index and draw";
  });
  check("has futures that rank uniformly among the true draws",
        [&] { return check_ranks(task, truth); });
}

}  // namespace headbench::validation
