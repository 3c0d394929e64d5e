#include "harness/scoring/task_scorer.hpp"

#include <fmt/format.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include "harness/common/hash.hpp"
#include "harness/metrics/tally.hpp"
#include "harness/statistics/blocks.hpp"
#include "headbench/simd/random.hpp"

namespace headbench::scoring {
namespace {

using metrics::Needs;

std::vector<metrics::Metric> metrics_needing(const Task& task, const std::set<Needs>& available) {
  auto all = metrics::all_metrics(task.sizes().window.horizon, task.dataset().regions,
                                  task.dataset().has_truth);
  std::erase_if(all, [&](const metrics::Metric& metric) {
    return !available.contains(metric.needs) ||
           (metric.needs == Needs::truth && !task.dataset().has_truth);
  });
  return all;
}

std::vector<metrics::Metric> metrics_of_quantiles(const Task& task,
                                                  std::span<const double> levels) {
  auto all = metrics_needing(task, {Needs::observed});
  const auto is_given = [&](double level) {
    return metrics::place_of(level, levels) < levels.size();
  };
  std::erase_if(all, [&](const metrics::Metric& metric) {
    return !metric.formula.levels || !std::ranges::all_of(*metric.formula.levels, is_given);
  });
  return all;
}

// A tally of all of a set's contexts, then one of each of its slices.
class Tallies {
 public:
  Tallies(const Task& task, const ContextSet& set, const metrics::Scorer& scorer)
      : slice_names_(task.dataset().slices),
        set_(set),
        scorer_(scorer),
        tallies_(1 + set.slices.size(), metrics::Tally(scorer, set.count())) {}

  size_t incomplete() const { return incomplete_; }

  void add(size_t context, std::span<const double> terms) {
    incomplete_ += terms[metrics::Scorer::path_weight] == 0 ? 1 : 0;
    for (size_t slice = 0; slice < tallies_.size(); ++slice) {
      if (slice == 0 || set_.slices[slice - 1][context]) tallies_[slice].add(context, terms);
    }
  }

  void read_into(Scores& all) const {
    for (size_t metric = 0; metric < scorer_.metrics().size(); ++metric) {
      MetricScores scores = read(metric);
      const metrics::Metric& definition = scorer_.metrics()[metric];
      if (!scores.scores.empty()) all.metrics.push_back(std::move(scores));
      if (!all.find({definition.name})) {
        const bool lacks_paths = definition.formula.of_paths && incomplete_ == set_.count();
        all.remarks.push_back(fmt::format(
            "{} is undefined, since {}", definition.name,
            lacks_paths ? "every horizon lacks a value" : definition.formula.undefined));
      }
    }
  }

 private:
  MetricScores read(size_t index) const {
    const metrics::Metric& metric = scorer_.metrics()[index];
    MetricScores scores{metric.name, metric.version, metric.goal};
    const size_t last_step = metric.formula.of_paths ? 0 : scorer_.horizon();
    for (size_t slice = 0; slice < tallies_.size(); ++slice) {
      const std::string name = slice == 0 ? all_contexts : slice_names_[slice - 1];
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

  const std::vector<std::string>& slice_names_;
  const ContextSet& set_;
  const metrics::Scorer& scorer_;
  std::vector<metrics::Tally> tallies_;
  size_t incomplete_ = 0;  // contexts with a value missing in their horizon
};

size_t count_scaled(const ContextSet& set) {
  return std::ranges::count_if(set.naive_errors, [](double error) { return error > 0; });
}

bool is_panel(const Task& task) {
  const std::vector<uint32_t>& series = task.test().series;
  return !task.dataset().has_truth && std::ranges::min(series) < std::ranges::max(series) &&
         count_scaled(task.test()) > 0;
}

void add_remarks_on_contexts(const ContextSet& set, size_t incomplete, Scores& scores) {
  if (const size_t scaled = count_scaled(set); scaled > 0 && scaled < set.count()) {
    std::set<size_t> flat;
    for (size_t context = 0; context < set.count(); ++context) {
      if (!(set.naive_errors[context] > 0)) flat.insert(set.series[context]);
    }
    scores.remarks.push_back(fmt::format(
        "mase and sql leave out {} window(s) in {} of {} series, with no change over a season "
        "before them",
        set.count() - scaled, flat.size(), std::set(set.series.begin(), set.series.end()).size()));
  }
  if (incomplete > 0) {
    scores.remarks.push_back(fmt::format(
        "{} of {} horizons lack values, and are scored on the others, though not as paths",
        incomplete, set.count()));
  }
  if (set.is_of_one_time) {
    scores.remarks.emplace_back(
        "each series is tested at about one time, so errors cover the choice of series, and "
        "there is too little to judge other dates");
  }
}

}  // namespace

void parallel_for(size_t threads, size_t count, const std::function<void(size_t)>& body) {
  // Kept, since a thread takes a while to join a new one.
  thread_local std::map<size_t, tbb::task_arena> arenas;
  arenas.try_emplace(threads, static_cast<int>(threads)).first->second.execute([&] {
    tbb::parallel_for(size_t{0}, count, body);
  });
}

TaskScorer::TaskScorer(const Task& task, std::function<size_t()> threads)
    : task_(task),
      threads_(std::move(threads)),
      scorer_(metrics_needing(task, {Needs::observed, Needs::truth}), task.sizes().window.horizon) {
}

void TaskScorer::draw_truth(const ContextSet& set, const Sampler& simulator) {
  const Sizes& sizes = task_.sizes();
  const size_t values = sizes.truth_samples * sizes.window.horizon;
  const TruthCache& cache =
      truths_.try_emplace(set.split, values, scorer_.summary_count()).first->second;
  const bool is_test = set.split == Split::test;
  const Key key = Key(sizes.data_seed) / (is_test ? "test" : "validation");
  if (is_test) shapes_.resize(set.count());
  for (const Chunk& chunk : chunks_of(set, values)) {
    const Draws draws = simulator(chunk, sizes.truth_samples, key.bits());
    parallel_for(threads_(), chunk.count, [&](size_t i) {
      const size_t context = chunk.first + i;
      const metrics::Truth truth =
          scorer_.summarise(draws.of(i), task_.scaling(set, context).target);
      cache.write(context, truth);
      if (is_test) shapes_[context] = shape_of(truth.sorted, sizes.window.horizon);
    });
  }
}

metrics::Truth TaskScorer::truth(const ContextSet& set, size_t context) const {
  return task_.dataset().has_truth ? truths_.at(set.split).read(context) : metrics::Truth{};
}

Scores TaskScorer::score(const ContextSet& set, const DrawChunk& draw,
                         std::span<const double> levels, ExampleKeeper* keeper) const {
  const metrics::Scorer scorer =
      levels.empty() ? scorer_
                     : metrics::Scorer(metrics_of_quantiles(task_, levels), scorer_.horizon());
  Tallies tallies(task_, set, scorer);
  const char* loss = is_panel(task_) ? "sql" : "crps";
  for (const Chunk& chunk : chunks_of(set, task_.sizes().samples * scorer_.horizon())) {
    const Draws draws = draw(chunk);
    std::vector terms(chunk.count, std::vector<double>(scorer.term_count()));
    parallel_for(threads_(), chunk.count, [&](size_t i) {
      const size_t context = chunk.first + i;
      const Scaling& scaling = task_.scaling(set, context);
      const Scale scale = scaling.target;
      const metrics::Background series{set.naive_errors[context], scaling.lowest, scaling.highest,
                                       scale.deviation, scale.undo(scale.apply(0))};
      scorer.score({draws.of(i), task_.scaled_future(set, context), scale, series, levels},
                   levels.empty() ? truth(set, context) : metrics::Truth{}, terms[i]);
    });
    for (size_t i = 0; i < chunk.count; ++i) tallies.add(chunk.first + i, terms[i]);
    if (!keeper) continue;
    std::vector<double> losses(chunk.count);
    for (size_t i = 0; i < chunk.count; ++i) losses[i] = scorer.value_of(loss, terms[i]);
    keeper->add(chunk, draws, losses);
  }
  Scores scores{.dof = set.dof};
  tallies.read_into(scores);
  add_remarks_on_contexts(set, tallies.incomplete(), scores);
  return scores;
}

TestScores TaskScorer::score_test(const DrawChunk& draw) const {
  ExampleKeeper keeper(task_, choose_examples(task_, shapes_));
  Scores scores = score(task_.test(), draw, {}, &keeper);
  return {std::move(scores), keeper.finish()};
}

TestScores TaskScorer::score_head(const DrawChunk& draw) const {
  TestScores result = score_test(draw);
  // The score is skewed, so with few contexts a sound head is often many errors below zero.
  constexpr size_t fewest_contexts = 50;
  const Score* excess = result.scores.find({"excess_crps"});
  if (!excess || excess->value >= 0 || task_.test().count() < fewest_contexts) return result;
  const statistics::Estimate estimate{excess->value, excess->std_error,
                                      static_cast<double>(result.scores.dof)};
  if (estimate.p_value() < 1e-5) {
    result.scores.unranked = fmt::format(
        "it scores {:.1f} standard errors better than the truth, which independent draws cannot",
        -excess->value / excess->std_error);
  }
  return result;
}

Scores TaskScorer::score_quantiles(const DrawChunk& read, std::span<const double> levels) const {
  return score(task_.test(), read, levels);
}

double TaskScorer::score_validation(const DrawChunk& draw, const std::string& metric) const {
  const Scores scores = score(task_.validation(), draw);
  const Score* found = scores.find({metric});
  return found ? found->value : NAN;
}

void TaskScorer::score_density(std::span<const float> log_densities, const std::string& point_mass,
                               Scores& scores) const {
  const metrics::Scorer scorer(metrics_needing(task_, {Needs::density}), 1);
  Tallies tallies(task_, task_.test(), scorer);
  std::vector<double> terms(scorer.term_count());
  size_t infinite = 0;
  for (size_t context = 0; context < log_densities.size(); ++context) {
    if (std::isnan(task_.scaled_future(task_.test(), context)[0])) continue;
    infinite += std::isinf(log_densities[context]) ? 1 : 0;
    scorer.score_density(log_densities[context], task_.scaling(task_.test(), context).target,
                         terms);
    tallies.add(context, terms);
  }
  if (infinite > 0) {
    scores.remarks.push_back(fmt::format(
        "has no nll: its density is zero or infinite at {} observed value(s)", infinite));
    return;
  }
  const size_t others = scores.metrics.size();
  tallies.read_into(scores);
  if (point_mass.empty()) return;
  for (MetricScores& metric : std::span(scores.metrics).subspan(others)) {
    metric.goal = {Goal::Kind::incomparable};
    scores.remarks.push_back(
        fmt::format("{} is not comparable, since {} a point mass", metric.name, point_mass));
  }
}

TaskId identify(const Plugin& dataset, const Task& task) {
  TaskId id{.plugin = dataset.file.name,
            .data_version = dataset.file.data_version,
            .rows_hash = hex(task.hash_of_rows()),
            .inputs_hash = hash_files(dataset.further_inputs),
            .sizes = task.sizes()};
  id.sizes.window.gap = 0;
  id.sizes.contexts = task.test().count();
  id.sizes.spreads_contexts = task.test().is_spread;
  if (!task.dataset().has_truth) id.sizes.truth_samples = 0;
  id.is_panel = is_panel(task);
  id.options = dataset.options_without_files();
  for (const metrics::Metric& metric :
       metrics_needing(task, {Needs::observed, Needs::truth, Needs::density})) {
    if (metric.version > 1) id.metric_versions[metric.name] = metric.version;
  }
  return id;
}

}  // namespace headbench::scoring
