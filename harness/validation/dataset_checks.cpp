#include <fmt/format.h>

#include "harness/metrics/evidence.hpp"
#include "harness/scoring/independence.hpp"
#include "harness/statistics/blocks.hpp"
#include "harness/statistics/holm.hpp"
#include "harness/validation/checks.hpp"
#include "harness/worker/parent/loaded_task.hpp"

namespace headbench::validation {
namespace {

constexpr size_t true_draws = 19;
constexpr double false_alarms = 2e-4;

// Quantities of the realised value's rank, each of which averages zero if the truth is right.
struct RankTest {
  const char* fault;
  double (*term)(const metrics::Rank& rank, double last_value);
};

double between(const metrics::Rank& rank, double from, double to) {
  return rank.chance_between(from, to, true_draws) - (to - from);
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

std::string check_ranks(const Task& task, const Sampler& truth) {
  const ContextSet& test = task.test();
  const WindowSize size = task.sizes().window;
  const std::array<size_t, 2> steps{0, size.horizon - 1};
  constexpr size_t tests = std::size(rank_tests);
  std::vector blocks(steps.size() * tests,
                     std::vector<double>(statistics::block_count(test.count())));
  for (const Chunk& chunk : chunks_of(test, true_draws * size.horizon)) {
    const Draws drawn = truth(chunk, true_draws, 0);
    const std::vector<float> contexts = task.scaled_contexts(chunk).table.target;
    metrics::Sorted sorted;
    for (size_t i = 0; i < chunk.count; ++i) {
      const std::vector<float> by_step = metrics::sort_steps(drawn.of(i), size.horizon);
      const std::vector<float> future = task.scaled_future(test, chunk.first + i);
      for (size_t index = 0; index < blocks.size(); ++index) {
        const size_t step = steps.at(index / tests);
        sorted.assign(std::span(by_step).subspan(step * true_draws, true_draws));
        blocks[index][statistics::block_of(chunk.first + i, test.count())] +=
            rank_tests[index % tests].term(rank_of(future[step], sorted),
                                           contexts[i * size.length() + size.context - 1]);
      }
    }
  }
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
      "any hidden state from its law given the context",
      rank_tests[worst % tests].fault, steps.at(worst / tests) + 1, p_values[worst]);
}

}  // namespace

void check_dataset(const Plugin& dataset, WindowSize asked, const worker::WorkerOptions& options,
                   const Check& check) {
  const Sizes sizes = sizes_for(dataset, {asked, 4000, true_draws, true_draws});
  worker::WorkerOptions threaded = options;
  threaded.threads = several_threads;
  worker::LoadedTask one, other;
  const bool loads = check("loads series that give windows in every split", [&] {
    one = load_task(dataset, sizes, options);
    other = load_task(dataset, sizes, threaded);
    return "";
  });
  if (!loads) return;
  const bool repeats = check("repeats from a seed, on any number of threads", [&] {
    if (one.task->hash_of_rows() == other.task->hash_of_rows()) return "";
    return "a second load gave other series. Take all randomness from the request's seed, with a "
           "stream for each series";
  });
  if (!repeats || !one.simulator) return;

  const Task& task = *one.task;
  const auto truth = [&](const Chunk& chunk, size_t draws, uint64_t seed) {
    return one.simulator->sampler(options)(chunk, draws, seed);
  };
  const bool draws_truth =
      check("writes a finite truth that repeats, on any number of threads", [&] {
        const Chunk chunk{task.test(), 0, std::min<size_t>(task.test().count(), 50)};
        if (truth(chunk, true_draws, 0) == other.simulator->sampler(threaded)(chunk, true_draws, 0))
          return "";
        return "a second call gave other draws. Key the truth by the restart's seed and index, and "
               "share no state between calls";
      });
  if (!draws_truth) return;
  check("draws its truth independently", [&] {
    const std::string fault = scoring::check_independence(task, truth, 0);
    return fault.empty() ? fault : fault + ". Key fresh noise by seed, index and draw";
  });
  check("has futures that rank uniformly among the true draws",
        [&] { return check_ranks(task, truth); });
}

}  // namespace headbench::validation
