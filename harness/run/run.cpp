#include "harness/run/run.hpp"

#include <fmt/ranges.h>
#include <tbb/global_control.h>

#include "harness/run/cell_runner.hpp"
#include "harness/run/environment.hpp"

namespace headbench::run {
namespace {

InputFiles files_read(const DatasetPlan& plan, const PlannedCell& cell) {
  InputFiles files = plan.dataset.files();
  if (const auto* head = std::get_if<const Plugin*>(&cell.source)) files.merge((*head)->files());
  if (const auto* file = std::get_if<const DrawsFile*>(&cell.source))
    files.insert(std::filesystem::absolute((*file)->path()));
  return files;
}

// Finds now what would keep a cell's draws from being saved after its training.
CellRunner::Outputs prepare_outputs(const std::vector<DatasetPlan>& plans,
                                    const store::Store& store, const suite::RunOptions& options) {
  if (options.save_draws.empty()) return {};
  make_folder(options.save_draws);
  CellRunner::Outputs outputs{options.save_draws, StoredFiles(store).all()};
  for (const DatasetPlan& plan : plans) {
    for (const PlannedCell& cell : plan.cells) outputs.inputs.merge(files_read(plan, cell));
  }
  for (const DatasetPlan& plan : plans) {
    for (const PlannedCell& cell : plan.cells)
      check_output(draws_path(options.save_draws, cell.key), outputs.inputs);
  }
  return outputs;
}

std::string outcome_of(const Cell& cell) {
  if (cell.failure()) return "FAILED: " + cell.failure()->message;
  Words parts = cell.scores().remarks;
  parts.insert(parts.begin(), fmt::format("fit {:.1f} s, sample {:.1f} s", cell.cost.fit_seconds,
                                          cell.cost.sample_seconds));
  return fmt::to_string(fmt::join(parts, "; "));
}

}  // namespace

StoredFiles stored_files(const suite::RunOptions& options) {
  if (!std::filesystem::exists(options.db)) return {};
  return StoredFiles(store::Store(options.db, store::Access::create));
}

size_t run_all(suite::RunOptions options, const catalog::Catalog& catalog) {
  if (options.datasets.empty()) options.datasets = {{"double-well"}};
  if (options.heads.empty()) options.heads = {{"mse"}, {"gaussian"}, {"mdn"}, {"ddpm"}};
  std::vector<Plugin> datasets = catalog.configure(options.datasets, PluginKind::dataset);
  std::vector<Plugin> heads = catalog.configure(options.heads, PluginKind::head);
  for (const Plugin& dataset : datasets) checked_sizes(dataset, options.sizes);
  const StoredFiles stored = stored_files(options);
  stored.settle_names(datasets);
  stored.settle_names(heads);

  std::vector<Recipe> recipes(heads.size());
  std::ranges::transform(heads, recipes.begin(), recipe_of);
  Progress progress;
  std::vector<DatasetPlan> plans;
  for (const Plugin& dataset : datasets) {
    DatasetPlan& plan = plans.emplace_back(plan_dataset(dataset, options, progress));
    for (size_t i = 0; i < heads.size(); ++i)
      plan_cells(plan, heads[i].name, &heads[i], recipes[i], options);
  }
  return execute(std::move(plans), options, progress);
}

size_t execute(std::vector<DatasetPlan> plans, const suite::RunOptions& options,
               Progress& progress) {
  store::Store store(options.db, store::Access::create);
  const CellRunner::Outputs outputs = prepare_outputs(plans, store, options);
  const std::vector<CellInputs> replaceable = begin_night(plans, store, options, progress);
  size_t cells = 0;
  for (const DatasetPlan& plan : plans) cells += plan.cells.size();
  if (cells == 0) progress.say("every cell under this label is finished");
  progress.expect(cells);

  worker::WorkerOptions lent = worker_options(options);
  const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, lent.threads);
  const size_t at_once = options.in_process ? 1 : lent.threads;
  Scheduler scheduler(lent.threads, at_once);
  lent.thread_share = [&] { return scheduler.thread_share(); };

  const Origin origin = origin_of(options);
  std::mutex storing;
  size_t failures = 0;
  for (DatasetPlan& waiting : plans) {
    DatasetPlan plan = std::move(waiting);  // so that its data is freed after its turn
    if (plan.cells.empty()) continue;
    if (at_once > 1) put_longest_first(plan.cells);
    CellRunner runner(plan, scheduler, outputs);
    scheduler.run(1 + plan.cells.size(), [&](size_t index) {
      if (index == 0) return runner.draw_truth(Job(plan.dataset.name, progress, lent));
      const PlannedCell& planned = plan.cells[index - 1];
      const auto& [label, dataset, head, seed] = planned.key;
      const Job job(options.seeds > 1 ? fmt::format("{} (seed {})", head, seed) : head, progress,
                    lent);
      auto [cell, examples] = runner.run(planned, job);
      cell.origin = origin;
      cell.origin.files.merge(files_read(plan, planned));

      const std::scoped_lock lock(storing);
      // Only --replace gives up scores for a failure.
      store.write(cell, examples,
                  cell.failure() && !options.replace ? std::span<const CellInputs>() : replaceable);
      failures += cell.failure() ? 1 : 0;
      progress.end_cell(job.name(),
                        fmt::format("{} on {}: {}", job.name(), dataset, outcome_of(cell)));
    });
  }
  return failures;
}

}  // namespace headbench::run
