#include "harness/run/run.hpp"

#include <fmt/ranges.h>
#include <tbb/global_control.h>

#include "harness/common/errors.hpp"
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

// Finds now what would keep a cell's draws from being saved after its training. Returns the files
// that they must spare.
InputFiles prepare_for_draws(const std::vector<DatasetPlan>& plans, const store::Store& store) {
  InputFiles inputs = StoredFiles(store).all();
  for (const DatasetPlan& plan : plans) {
    for (const PlannedCell& cell : plan.cells) inputs.merge(files_read(plan, cell));
  }
  for (const DatasetPlan& plan : plans) {
    make_folder(plan.draws_folder);
    for (const PlannedCell& cell : plan.cells) {
      if (!cell.key.is_truth()) check_output(draws_path(plan.draws_folder, cell.key), inputs);
    }
  }
  return inputs;
}

// Stores cells as they end. Safe on several threads.
class Recorder {
 public:
  Recorder(store::Store& store, std::vector<CellInputs> replaceable,
           const suite::RunOptions& options)
      : store_(store), replaceable_(std::move(replaceable)), origin_(origin_of(options)) {
    if (!options.suite.empty()) origin_.suite = store.keep_suite(options.suite_text);
  }

  void record(const DatasetPlan& plan, const PlannedCell& planned, Cell cell,
              const Examples& examples) {
    cell.origin = origin_;
    cell.origin.files.merge(files_read(plan, planned));
    cell.origin.files = store_.to_record(cell.origin.files);
    const std::scoped_lock lock(mutex_);
    failures_ += cell.failure() ? 1 : 0;
    if (store_.write(cell, examples, replaceable_)) return;
    if (cell.failure()) {
      held_back_.push_back(std::move(cell));
    } else if (!plan.draws_folder.empty() && !cell.key.is_truth()) {
      check_saved_draws(cell.key, plan);
    }
  }

  // Returns how many cells failed.
  size_t finish(Progress& progress) {
    for (const Cell& cell : held_back_) {
      if (store_.write(cell, {}, replaceable_)) continue;
      progress.say(fmt::format("{} failed on {}, so the label keeps its earlier scores",
                               cell.key.head, cell.key.dataset));
    }
    return failures_;
  }

 private:
  // A head that does not repeat from its seed gives other draws than those that were scored.
  void check_saved_draws(const CellKey& key, const DatasetPlan& plan) const {
    const std::filesystem::path file = draws_path(plan.draws_folder, key);
    if (holds_draws(file, plan.id->sizes, store_.examples(key))) return;
    std::filesystem::remove(file);
    throw InputError("{} did not draw again what the label has scored; add --replace", key.head);
  }

  store::Store& store_;
  std::vector<CellInputs> replaceable_;
  Origin origin_;

  std::mutex mutex_;
  size_t failures_ = 0;
  std::vector<Cell> held_back_;  // failures, while their head's earlier scores stand
};

std::string job_name(const CellKey& key, const suite::RunOptions& options) {
  return options.seeds * options.data_seeds > 1 ? fmt::format("{} ({})", key.head, key.seeds())
                                                : key.head;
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

Plugins configure(suite::RunOptions options, const catalog::Catalog& catalog) {
  if (options.datasets.empty()) options.datasets = {{"double-well"}};
  if (options.heads.empty()) options.heads = {{"mse"}, {"gaussian"}, {"mdn"}, {"ddpm"}};
  Plugins plugins{
      catalog.configure(options.datasets, PluginKind::dataset, options.for_all_datasets),
      catalog.configure(options.heads, PluginKind::head, options.for_all_heads)};
  for (const Plugin& dataset : plugins.datasets) sizes_for(dataset, options.sizes);
  return plugins;
}

size_t run_all(const suite::RunOptions& options, const catalog::Catalog& catalog) {
  Plugins plugins = configure(options, catalog);
  std::vector<Plugin>& datasets = plugins.datasets;
  std::vector<Plugin>& heads = plugins.heads;
  for (const Plugin& dataset : datasets) checked_sizes(dataset, options.sizes);
  const auto is_real = [](const Plugin& one) { return !one.file.has_truth && !one.file.failure; };
  if (options.data_seeds > 1 && std::ranges::all_of(datasets, is_real))
    throw InputError(
        "--data-seeds needs a simulator, as real data has one training set; use --seeds");
  const StoredFiles stored = stored_files(options);
  stored.name_datasets(datasets);
  stored.settle_names(heads);

  std::vector<Recipe> recipes(heads.size());
  std::ranges::transform(heads, recipes.begin(), recipe_of);
  Progress progress;
  std::vector<DatasetPlan> plans;
  const auto plan_heads = [&](DatasetPlan& plan) {
    for (size_t i = 0; i < heads.size(); ++i)
      plan_cells(plan, heads[i].name, &heads[i], recipes[i], options);
  };
  for (const Plugin& dataset : datasets)
    std::ranges::move(plan_data_seeds(dataset, options, progress, plan_heads),
                      std::back_inserter(plans));
  return execute(std::move(plans), options, progress);
}

size_t execute(std::vector<DatasetPlan> plans, const suite::RunOptions& options,
               Progress& progress) {
  store::Store store(options.db, store::Access::create);
  std::vector<CellInputs> whole;
  for (const DatasetPlan& plan : plans)
    whole.insert(whole.end(), plan.cells.begin(), plan.cells.end());
  Recorder recorder(store, select_cells(plans, whole, store, options, progress), options);
  const InputFiles inputs =
      options.save_draws.empty() ? InputFiles() : prepare_for_draws(plans, store);
  if (!options.models.empty()) prepare_for_models(options.models);
  if (options.is_trial) store.begin_trial(options.label);
  store.begin_night(options.label, options.gate, whole, options.replace);
  size_t cells = 0;
  for (const DatasetPlan& plan : plans) cells += plan.cells.size();
  if (cells == 0) progress.say("every cell under this label is finished");
  progress.expect(cells);

  worker::WorkerOptions lent = worker_options(options);
  const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, lent.threads);
  const size_t at_once = options.in_process ? 1 : lent.threads;
  Scheduler scheduler(lent.threads, at_once);
  lent.thread_share = [&] { return scheduler.thread_share(); };

  for (DatasetPlan& waiting : plans) {
    DatasetPlan plan = std::move(waiting);  // so that its data is freed after its turn
    if (plan.cells.empty()) continue;
    if (at_once > 1) {
      put_longest_first(plan.cells);
      put_sharers_last(plan.cells);
    }
    plan.reload(Job(plan.dataset.name, progress, worker_options(options)));
    CellRunner runner(plan, scheduler, inputs, options.models);
    scheduler.run(1 + plan.cells.size(), [&](size_t index) {
      if (index == 0) return runner.draw_truth(Job(plan.dataset.name, progress, lent));
      const PlannedCell& planned = plan.cells[index - 1];
      const Job job(job_name(planned.key, options), progress, lent);
      const auto [cell, examples] = runner.run(planned, job);
      recorder.record(plan, planned, cell, examples);
      progress.end_cell(job.name(), fmt::format("{} on {}: {}", job.name(), planned.key.dataset,
                                                outcome_of(cell)));
    });
  }
  return recorder.finish(progress);
}

}  // namespace headbench::run
