#include "harness/run/cell_runner.hpp"

#include <fmt/format.h>

#include "harness/scoring/examples.hpp"
#include "harness/scoring/independence.hpp"
#include "harness/scoring/point_masses.hpp"
#include "headbench/simd/random.hpp"

namespace headbench::run {
namespace {

void add_sampling(const worker::Usage& before, const worker::Usage& after, Cost& cost) {
  cost.sample_seconds = after.processor_seconds - before.processor_seconds;
  cost.peak_bytes = after.peak_bytes;
}

// Runs at different data seeds count as independent, so they may share no random numbers.
uint64_t seed_for_head(const CellKey& key, const Task& task) {
  const auto seed = static_cast<uint64_t>(key.seed);
  if (key.data_seed == 0 || !task.dataset().has_truth) return seed;
  return (Key(seed) / "data seed" / key.data_seed).bits() >> 32;
}

bool has_missing_inputs(const Task& task) {
  const Dataset& dataset = task.dataset();
  const Table<double>& table = dataset.table;
  const auto has_gap = [&](const SeriesRows& series) {
    const auto lacks = [&](const auto& column) {
      return count_missing(column, series.begin, series.end - series.begin) > 0;
    };
    const bool is_short =
        series.test < series.end && series.test < series.begin + task.sizes().window.lead();
    return is_short || lacks(table.target) || std::ranges::any_of(table.covariates, lacks);
  };
  return dataset.is_padded && std::ranges::any_of(dataset.series, has_gap);
}

// A smoother figure is not worth a cell's scores, so this comes last and may fail.
void draw_for_figures(const Task& task, const Sampler& sampler, size_t draws, uint64_t seed,
                      scoring::TestScores& result) try {
  scoring::draw_more(task, sampler, draws, seed, result.examples);
} catch (const PluginFailure& error) {
  result.scores.remarks.push_back(
      fmt::format("could not make {} draws of one context ({}), so its figures are rougher", draws,
                  error.failure().status()));
}

}  // namespace

CellRunner::CellRunner(const DatasetPlan& plan, Scheduler& scheduler, const InputFiles& inputs,
                       std::filesystem::path models)
    : plan_(plan),
      scheduler_(scheduler),
      inputs_(inputs),
      models_(plan, scheduler, std::move(models)) {
  if (plan.task) scorer_.emplace(*plan.task, [&scheduler] { return scheduler.thread_share(); });
}

void CellRunner::draw_truth(const Job& job) try {
  if (plan_.failure) throw PluginFailure(*plan_.failure);
  const auto draw = [&](const ContextSet& set, const char* stage) {
    scorer_->draw_truth(set, job.watch(stage, plan_.simulator->sampler(job.in_stage(stage))));
  };
  if (plan_.simulator) {
    draw(plan_.task->test(), "truth");
    if (!std::ranges::all_of(plan_.cells, &std::string::empty, &PlannedCell::sweep)) {
      draw(plan_.task->validation(), "validation truth");
    }
  }
  truth_promise_.set_value();
} catch (const PluginFailure& error) {
  truth_promise_.set_exception(
      std::make_exception_ptr(PluginFailure(error.failure("the dataset failed: "))));
} catch (...) {
  truth_promise_.set_exception(std::current_exception());
}

std::pair<Cell, Examples> CellRunner::run(const PlannedCell& planned, const Job& job) {
  Cell cell{planned};
  try {
    // No head should train for a dataset that is known to have failed.
    if (plan_.failure || truth_.wait_for(std::chrono::seconds(0)) == std::future_status::ready)
      scheduler_.await(truth_);
    auto [scores, examples] =
        std::visit([&](auto source) { return score(source, job, cell); }, planned.source);
    cell.outcome = std::move(scores);
    return {std::move(cell), std::move(examples)};
  } catch (const PluginFailure& error) {
    cell.outcome = error.failure();
    return {std::move(cell), Examples()};
  }
}

scoring::DrawChunk CellRunner::draws_from(const Sampler& sampler, uint64_t seed) const {
  return
      [=, this](const Chunk& chunk) { return sampler(chunk, plan_.task->sizes().samples, seed); };
}

scoring::TestScores CellRunner::score(const Plugin* source, const Job& job, Cell& cell) {
  const Plugin& plugin = *source;
  if (recipe_of(plugin) != cell.recipe) {
    throw PluginFailure(Failure::Kind::error, "its files have changed since the run began");
  }
  const Task& task = *plan_.task;
  const uint64_t seed = seed_for_head(cell.key, task);
  const auto trained = models_.train(plugin, cell, seed, job.in_stage("fit"));
  worker::TrainedHead& head = *trained;
  cell.facts = head.facts();
  cell.cost.fit_seconds = head.fit_seconds();
  scheduler_.await(truth_);

  std::optional<NpyWriter> saved;
  if (!plan_.draws_folder.empty()) {
    saved.emplace(draws_path(plan_.draws_folder, cell.key), shape_of_draws(task), inputs_);
  }
  const scoring::DrawChunk draw = draws_from(job.watch("sample", head.sampler()), seed);
  scoring::PointMasses point_masses;
  const worker::Usage before = head.usage();
  scoring::TestScores result = scorer_->score_head([&](const Chunk& chunk) {
    Draws draws = draw(chunk);
    if (saved) append_draws(*saved, task, chunk, draws);
    if (plugin.file.has_density) point_masses.add(task, chunk, draws);
    return draws;
  });
  add_sampling(before, head.usage(), cell.cost);
  cell.cost.peak_bytes = head.peak_bytes();
  if (saved) saved->commit();

  auto& [scores, examples] = result;
  if (std::string fault = scoring::check_independence(task, head.sampler(), seed); !fault.empty()) {
    scores.unranked = std::move(fault);
  }
  if (!cell.sweep.empty()) {
    // Another seed, or the luck of the draws that wins on validation would return in the test.
    const uint64_t other_seed = (Key(seed) / "validation").bits() >> 32;
    // Nor may it come from a model that has learnt from those very windows.
    const auto blind = task.trains_on_all()
                           ? models_.train(plugin, cell, seed, job.in_stage("validate"), true)
                           : nullptr;
    const Sampler sampler = job.watch("validate", (blind ? *blind : head).sampler());
    scores.validation_score =
        scorer_->score_validation(draws_from(sampler, other_seed), cell.task->ranking_metric());
  }
  // A head's density is of the step after the context, which a gap leaves unscored.
  if (plugin.file.has_density && task.sizes().window.gap == 0)
    scorer_->score_density(head.log_densities(), point_masses.owner(), scores);
  if (plugin.file.has_trace) {
    Example& first = examples.contexts.front();
    scoring::keep_denoising(head.trace({task.test(), first.context, 1}, task.sizes().samples, seed),
                            first);
  }
  draw_for_figures(task, head.sampler(), scoring::draws_for_figures(task), seed, result);
  if (!plugin.file.takes_missing && has_missing_inputs(task))
    scores.remarks.emplace_back(
        "takes no missing values, so they were filled in from earlier ones");
  std::ranges::move(head.habits(), std::back_inserter(scores.remarks));
  return result;
}

scoring::TestScores CellRunner::score(TruthRow /*source*/, const Job& job, Cell& cell) {
  scheduler_.await(truth_);
  const Key key =
      Key(plan_.task->sizes().data_seed) / "as a head" / static_cast<uint64_t>(cell.key.seed);
  const std::scoped_lock lock(simulator_mutex_);
  const Sampler sampler = job.watch("sample", plan_.simulator->sampler(job.in_stage("sample")));
  const worker::Usage before = plan_.simulator->usage();
  scoring::TestScores result = scorer_->score_test(draws_from(sampler, key.bits()));
  add_sampling(before, plan_.simulator->usage(), cell.cost);
  // Every head's density is held against this one, whose draws cost little.
  const size_t draws =
      std::max(4 * scoring::draws_for_figures(*plan_.task), plan_.sizes.truth_samples);
  draw_for_figures(*plan_.task, sampler, draws, key.bits(), result);
  return result;
}

scoring::TestScores CellRunner::score(const DrawsFile* source, const Job& /*job*/, Cell& /*cell*/) {
  scheduler_.await(truth_);
  const scoring::DrawChunk read = std::bind_front(&DrawsFile::read, source);
  if (source->levels().empty()) return scorer_->score_head(read);
  Scores scores = scorer_->score_quantiles(read, source->levels());
  if (source->crossings() > 0)
    scores.remarks.push_back(
        fmt::format("its quantiles cross in {} place(s), and were sorted", source->crossings()));
  return {std::move(scores)};
}

}  // namespace headbench::run
