#include "harness/evaluation/scoring.hpp"

#include "harness/evaluation/parallel.hpp"
#include "harness/metrics/tally.hpp"
#include "harness/statistics/blocks.hpp"

namespace headbench::evaluation {
namespace {

// Steps, slices and whole metrics that have no finite value are left out.
store::MetricScores read_metric(const metrics::Scorer& scorer, size_t index,
                                const std::vector<metrics::Tally>& tallies,
                                const std::vector<std::string>& slice_names, size_t dof) {
  const metrics::Metric& metric = scorer.metrics()[index];
  store::MetricScores scores{metric.name, metric.version, metric.goal.kind, metric.goal.target};
  const size_t last_step = metric.formula.of_step ? scorer.horizon() : 0;
  for (size_t slice = 0; slice < tallies.size(); ++slice) {
    for (size_t step = 0; step <= last_step; ++step) {
      const auto [value, terms, blocks] = tallies[slice].read(index, step);
      if (!std::isfinite(value)) continue;
      const double error = blocks.empty() ? NAN : statistics::mean_of_blocks(blocks, dof).std_error;
      scores.scores.push_back({slice == 0 ? "all" : slice_names[slice - 1], step, value, error});
      if (slice > 0 || step > 0) continue;
      scores.blocks = blocks;
      if (terms.size() > 1) scores.terms = terms;
    }
  }
  return scores;
}

}  // namespace

std::vector<store::MetricScores> score(const Benchmark& benchmark, const ContextSet& set,
                                       const DrawSource& source) {
  const Task& task = benchmark.task();
  const size_t horizon = task.sizes().window.horizon;
  const size_t values = task.sizes().samples * horizon;
  const metrics::Scorer scorer(benchmark.metrics(!source.log_densities.empty()), horizon);
  const size_t slices = &set == &task.test() ? benchmark.slices().size() : 0;
  std::vector tallies(1 + slices, metrics::Tally(scorer, set.count()));

  for_each_chunk(set, values, [&](const Chunk& chunk) {
    const host::Draws draws = source.draws(chunk);
    std::vector terms(chunk.count, std::vector<double>(scorer.term_count()));
    parallel_for(chunk.count, [&](size_t i) {
      const size_t context = chunk.first + i;
      const Scaling& scaling = task.scaling(set, context);
      scorer.score({std::span(draws).subspan(i * values, values), task.scaled_future(set, context),
                    scaling.columns[0], scaling.naive_error,
                    source.log_densities.empty() ? NAN : source.log_densities[context]},
                   benchmark.truth(set, context), terms[i]);
    });
    for (size_t i = 0; i < chunk.count; ++i) {
      const size_t context = chunk.first + i;
      tallies[0].add(context, terms[i]);
      for (size_t slice = 0; slice < slices; ++slice) {
        if (benchmark.slices()[slice][context]) tallies[slice + 1].add(context, terms[i]);
      }
    }
  });

  std::vector<store::MetricScores> all;
  for (size_t metric = 0; metric < scorer.metrics().size(); ++metric) {
    auto scores = read_metric(scorer, metric, tallies, task.dataset().slices, set.dof);
    if (!scores.scores.empty()) all.push_back(std::move(scores));
  }
  return all;
}

}  // namespace headbench::evaluation
