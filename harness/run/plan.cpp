#include "harness/run/plan.hpp"

#include "harness/common/errors.hpp"
#include "harness/common/hash.hpp"
#include "harness/run/environment.hpp"
#include "harness/scoring/task_scorer.hpp"
#include "harness/store/conflicts.hpp"

namespace headbench::run {
namespace {

void keep_shard(std::vector<DatasetPlan>& plans, const suite::Shard& shard) {
  size_t heads_cells = 0;
  for (DatasetPlan& plan : plans) {
    // The truth takes no turn of its own, since a shard whose dataset fails plans no cell for it.
    size_t truths_cells = heads_cells;
    for (PlannedCell& cell : std::exchange(plan.cells, {})) {
      if (shard.holds(cell.key.is_truth() ? truths_cells++ : heads_cells++))
        plan.cells.push_back(std::move(cell));
    }
  }
}

// --replace reaches the pairs of dataset and head that the run has, at any seed, and no others.
void check_replacement(const std::vector<store::Clash>& clashes, Progress& progress) {
  for (const store::Clash& clash : clashes) {
    if (clash.stored.key.dataset == clash.incoming.key.dataset) continue;
    throw InputError("{}; replace it on every dataset at once, or choose another name or --label",
                     clash.describe());
  }
  for (const auto& [old, cell] : clashes) {
    if (old.key == cell.key) continue;
    progress.say(fmt::format("--replace removes {} on {}, {}, which has other inputs", old.key.head,
                             old.key.dataset, old.key.seeds()));
  }
}

// A finished cell whose draws are asked for, and are not there, is computed again.
void skip_finished(std::vector<DatasetPlan>& plans, const std::vector<CellInputs>& finished,
                   const store::Store& store, Progress& progress) {
  std::set<CellKey> done;
  for (const CellInputs& cell : finished) done.insert(cell.key);
  size_t again = 0;
  for (DatasetPlan& plan : plans) {
    std::erase_if(plan.cells, [&](const PlannedCell& cell) {
      if (!done.contains(cell.key)) return false;
      if (plan.draws_folder.empty() || cell.key.is_truth() || !plan.id) return true;
      if (holds_draws(draws_path(plan.draws_folder, cell.key), plan.id->sizes,
                      store.examples(cell.key)))
        return true;
      ++again;
      return false;
    });
  }
  if (again > 0)
    progress.say(fmt::format("computing {} finished cell(s) again, for their draws", again));
}

}  // namespace

Sizes checked_sizes(const Plugin& dataset, const Sizes& asked) {
  const Sizes sizes = sizes_for(dataset, asked);
  if (dataset.file.has_truth) scoring::check_room_for_truth(sizes);
  return sizes;
}

void DatasetPlan::reload(const Job& job) try {
  if (task || failure) return;
  static_cast<LoadedTask&>(*this) = worker::load_task(dataset, sizes, job.in_stage("load"));
  if (scoring::identify(dataset, *task) != id)
    throw PluginFailure(Failure::Kind::error, "the same data seed gave other rows the second time");
} catch (const PluginFailure& error) {
  unload();
  failure = error.failure();
}

DatasetPlan plan_dataset(const Plugin& dataset, const suite::RunOptions& options,
                         Progress& progress, size_t data_seeds_before) {
  DatasetPlan plan{{}, dataset, checked_sizes(dataset, options.sizes), options.save_draws};
  plan.sizes.data_seed += data_seeds_before;
  if (options.data_seeds > 1 && !plan.draws_folder.empty())
    plan.draws_folder /= fmt::format("data-seed-{}", plan.sizes.data_seed);
  const Job job(dataset.name, progress, worker_options(options));
  try {
    static_cast<worker::LoadedTask&>(plan) =
        worker::load_task(dataset, plan.sizes, job.in_stage("load"));
  } catch (const PluginFailure& error) {
    plan.failure = error.failure();
    return plan;
  }
  const Task& task = *plan.task;
  if (task.test().available > task.test().count()) {
    progress.say(fmt::format("{}: scoring {} of its {} test windows, spread evenly", dataset.name,
                             task.test().count(), task.test().available));
  }
  if (task.windows_with_gaps() > 0) {
    progress.say(
        fmt::format("{}: left out {} test window(s) without values in their context or horizon",
                    dataset.name, task.windows_with_gaps()));
  }
  plan.id = scoring::identify(dataset, task);
  if (plan.simulator) plan_cells(plan, truth_head, TruthRow{}, {}, options);
  return plan;
}

std::vector<DatasetPlan> plan_data_seeds(const Plugin& dataset, const suite::RunOptions& options,
                                         Progress& progress,
                                         const std::function<void(DatasetPlan&)>& plan_heads) {
  if (options.data_seeds > 1 && !dataset.file.has_truth)
    progress.say(dataset.name + ": real data has one training set, so it is run once");
  std::vector<DatasetPlan> plans;
  std::set<std::string> rows;
  for (size_t i = 0; i < (dataset.file.has_truth ? options.data_seeds : 1); ++i) {
    DatasetPlan& plan = plans.emplace_back(plan_dataset(dataset, options, progress, i));
    if (plan.id && !rows.insert(plan.id->rows_hash).second) {
      throw InputError("{} gives the same rows for different data seeds; mend it, or use --seeds",
                       dataset.name);
    }
    plan_heads(plan);
    if (i > 0) plan.unload();
  }
  return plans;
}

Recipe recipe_of(const Plugin& head) {
  Recipe recipe{.plugin = head.file.name,
                .plugin_hash = hash_files({head.file.path}),
                .inputs_hash = hash_files(head.further_inputs)};
  for (const Setting& setting : head.settings) {
    recipe.options[setting.name] = setting.is_file ? hash_files({setting.text}) : setting.text;
  }
  return recipe;
}

void plan_cells(DatasetPlan& plan, const std::string& head, Source source, const Recipe& recipe,
                const suite::RunOptions& options) {
  if (head == truth_head && !std::holds_alternative<TruthRow>(source)) {
    throw InputError("the name 'truth' is kept for the simulator's own draws; choose another");
  }
  PlannedCell cell{
      {{options.label, plan.dataset.name, head, 0, plan.sizes.data_seed}, plan.id, recipe}, source};
  if (const auto* plugin = std::get_if<const Plugin*>(&source)) {
    cell.sweep = (*plugin)->sweep;
    if (plan.task) covariates_seen(**plugin, plan.task->dataset());
  }
  for (size_t i = 0; i < options.seeds; ++i) {
    cell.key.seed = static_cast<int64_t>(options.seed + i);
    plan.cells.push_back(cell);
  }
}

std::vector<CellInputs> select_cells(std::vector<DatasetPlan>& plans,
                                     const std::vector<CellInputs>& whole,
                                     const store::Store& store, const suite::RunOptions& options,
                                     Progress& progress) {
  if (options.shard) keep_shard(plans, *options.shard);
  std::vector<CellInputs> finished = store.finished_under(options.label);
  std::vector<store::Clash> clashes = store::clashes(finished, whole);
  if (options.replace) {
    check_replacement(clashes, progress);
    return finished;
  }
  if (const auto clash = store::task_conflict(finished, whole)) clashes.push_back(*clash);
  if (!clashes.empty())
    throw InputError("{}; choose another --label, or add --replace", clashes[0].describe());
  skip_finished(plans, finished, store, progress);
  return {};
}

// The number of updates is all that is known of a fit beforehand; a head without one may be any
// length.
void put_longest_first(std::vector<PlannedCell>& cells) {
  std::ranges::stable_sort(cells, std::greater(), [](const PlannedCell& cell) {
    const auto* head = std::get_if<const Plugin*>(&cell.source);
    if (!head) return 0.0;
    const Setting* steps = (*head)->find("steps");
    if (steps && std::isnan(steps->number)) return 1.0;  // the toolkit's own choice is short
    return steps && steps->number > 0 ? steps->number : HUGE_VAL;
  });
}

}  // namespace headbench::run
