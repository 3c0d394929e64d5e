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
    progress.say(fmt::format("--replace removes {} on {}, seed {}, which has other inputs",
                             old.key.head, old.key.dataset, old.key.seed));
  }
}

// A finished cell whose draws are asked for, and are not there, is computed again.
void skip_finished(std::vector<DatasetPlan>& plans, const std::vector<CellInputs>& finished,
                   const store::Store& store, const suite::RunOptions& options,
                   Progress& progress) {
  std::set<CellKey> done;
  for (const CellInputs& cell : finished) done.insert(cell.key);
  size_t again = 0;
  for (DatasetPlan& plan : plans) {
    std::erase_if(plan.cells, [&](const PlannedCell& cell) {
      if (!done.contains(cell.key)) return false;
      if (options.save_draws.empty() || cell.key.is_truth() || !plan.task) return true;
      if (holds_draws(draws_path(options.save_draws, cell.key), *plan.task,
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
  const Sizes sizes = sizes_for(dataset.file, asked);
  if (dataset.file.has_truth) scoring::check_room_for_truth(sizes);
  return sizes;
}

DatasetPlan plan_dataset(const Plugin& dataset, const suite::RunOptions& options,
                         Progress& progress) {
  DatasetPlan plan{{}, dataset};
  const Job job(dataset.name, progress, worker_options(options));
  try {
    static_cast<worker::LoadedTask&>(plan) =
        worker::load_task(dataset, checked_sizes(dataset, options.sizes), job.in_stage("load"));
  } catch (const PluginFailure& error) {
    plan.failure = error.failure();
    return plan;
  }
  const Task& task = *plan.task;
  if (task.test().available != task.sizes().contexts) {
    progress.say(fmt::format("{}: scoring {} of its {} test windows, evenly spaced", dataset.name,
                             task.test().count(), task.test().available));
  }
  if (task.windows_with_gaps() > 0) {
    progress.say(fmt::format("{}: left out {} windows with a missing value", dataset.name,
                             task.windows_with_gaps()));
  }
  plan.id = scoring::identify(dataset, task);
  if (plan.simulator) plan_cells(plan, truth_head, TruthRow{}, {}, options);
  return plan;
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
  PlannedCell cell{{{options.label, plan.dataset.name, head}, plan.id, recipe}, source};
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
  skip_finished(plans, finished, store, options, progress);
  return {};
}

// The number of updates is all that is known of a fit beforehand; a head without one may be any
// length.
void put_longest_first(std::vector<PlannedCell>& cells) {
  std::ranges::stable_sort(cells, std::greater(), [](const PlannedCell& cell) {
    const auto* head = std::get_if<const Plugin*>(&cell.source);
    if (!head) return 0.0;
    const Setting* steps = (*head)->find("steps");
    return steps && steps->number > 0 ? steps->number : HUGE_VAL;
  });
}

}  // namespace headbench::run
