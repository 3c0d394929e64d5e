#include "harness/evaluation/scoring.hpp"

#include <fmt/core.h>

#include "harness/evaluation/examples.hpp"
#include "harness/evaluation/parallel.hpp"
#include "harness/metrics/tally.hpp"
#include "harness/statistics/blocks.hpp"

namespace headbench::evaluation {
namespace {

// A tally of all of a set's contexts and, for the test set, one of each slice.
class Tallies {
 public:
  Tallies(const Benchmark& benchmark, const ContextSet& set, const metrics::Scorer& scorer)
      : benchmark_(benchmark),
        set_(set),
        scorer_(scorer),
        tallies_(&set == &benchmark.task().test() ? 1 + benchmark.slices().size() : 1,
                 metrics::Tally(scorer, set.count())) {}

  void add(size_t context, std::span<const double> terms) {
    for (size_t slice = 0; slice < tallies_.size(); ++slice) {
      if (slice == 0 || benchmark_.slices()[slice - 1][context])
        tallies_[slice].add(context, terms);
    }
  }

  // Steps, slices and whole metrics that have no finite value are left out.
  void read_into(std::vector<store::MetricScores>& all) const {
    for (size_t metric = 0; metric < scorer_.metrics().size(); ++metric) {
      store::MetricScores scores = read(metric);
      if (!scores.scores.empty()) all.push_back(std::move(scores));
    }
  }

 private:
  store::MetricScores read(size_t index) const {
    const metrics::Metric& metric = scorer_.metrics()[index];
    store::MetricScores scores{metric.name, metric.version, metric.goal.kind, metric.goal.target};
    const size_t last_step = metric.formula.of_paths ? 0 : scorer_.horizon();
    for (size_t slice = 0; slice < tallies_.size(); ++slice) {
      const std::string name = slice == 0 ? "all" : benchmark_.task().dataset().slices[slice - 1];
      for (size_t step = 0; step <= last_step; ++step) {
        const auto [value, terms, blocks] = tallies_[slice].read(index, step);
        if (!std::isfinite(value)) continue;
        const double error =
            blocks.empty() ? NAN : statistics::mean_of_blocks(blocks, set_.dof).std_error;
        scores.scores.push_back({name, step, value, error});
        if (slice > 0 || step > 0) continue;
        scores.blocks = blocks;
        if (terms.size() > 1) scores.terms = terms;
      }
    }
    return scores;
  }

  const Benchmark& benchmark_;
  const ContextSet& set_;
  const metrics::Scorer& scorer_;
  std::vector<metrics::Tally> tallies_;
};

void score(const Benchmark& benchmark, const ContextSet& set, const DrawChunk& draw,
           store::Cell& cell) {
  const Task& task = benchmark.task();
  const size_t values = task.sizes().samples * task.sizes().window.horizon;
  const metrics::Scorer& scorer = benchmark.scorer();
  Tallies tallies(benchmark, set, scorer);
  for_each_chunk(set, values, [&](const Chunk& chunk) {
    const host::Draws draws = draw(chunk);
    std::vector terms(chunk.count, std::vector<double>(scorer.term_count()));
    parallel_for(chunk.count, [&](size_t i) {
      const size_t context = chunk.first + i;
      const Scaling& scaling = task.scaling(set, context);
      scorer.score({std::span(draws).subspan(i * values, values), task.scaled_future(set, context),
                    scaling.columns[0], scaling.naive_error},
                   benchmark.truth(set, context), terms[i]);
    });
    for (size_t i = 0; i < chunk.count; ++i) tallies.add(chunk.first + i, terms[i]);
  });
  tallies.read_into(cell.metrics);
  cell.dof = set.dof;
}

}  // namespace

void score_test(const Benchmark& benchmark, const DrawChunk& draw, store::Cell& cell) {
  cell.examples = choose_examples(benchmark);
  const DrawChunk draw_and_keep = [&](const Chunk& chunk) {
    host::Draws draws = draw(chunk);
    keep_draws(benchmark, chunk, draws, cell);
    return draws;
  };
  score(benchmark, benchmark.task().test(), draw_and_keep, cell);
  if (!benchmark.has_truth() || cell.head == store::truth_head) return;
  const store::Score& excess = *cell.find("excess_crps")->find();
  const statistics::Estimate estimate{excess.value, excess.std_error,
                                      static_cast<double>(cell.dof)};
  // The score is skewed, so with few contexts a sound head is often many errors below zero.
  constexpr size_t fewest_contexts = 50;
  if (benchmark.task().test().count() >= fewest_contexts && excess.value < 0 &&
      estimate.p_value() < 1e-5) {
    cell.unranked = fmt::format(
        "it scores {:.1f} standard errors better than the truth, which independent draws cannot",
        -excess.value / excess.std_error);
  }
}

double score_validation(const Benchmark& benchmark, const DrawChunk& draw) {
  store::Cell scratch;
  score(benchmark, benchmark.task().validation(), draw, scratch);
  return scratch.find(benchmark.ranking_metric())->find()->value;
}

void score_density(const Benchmark& benchmark, std::span<const float> log_densities,
                   store::Cell& cell) {
  const Task& task = benchmark.task();
  const metrics::Scorer scorer(benchmark.metrics_needing({metrics::Needs::density}), 1);
  Tallies tallies(benchmark, task.test(), scorer);
  std::vector<double> terms(scorer.term_count());
  for (size_t context = 0; context < log_densities.size(); ++context) {
    scorer.score_density(log_densities[context], task.scaling(task.test(), context).columns[0],
                         terms);
    tallies.add(context, terms);
  }
  tallies.read_into(cell.metrics);
}

}  // namespace headbench::evaluation
