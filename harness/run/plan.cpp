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
void check_replacement(const std::vector<CellInputs>& night,
                       const std::vector<CellInputs>& finished, Progress& progress) {
  std::map<std::string, const CellInputs*> by_head;
  std::map<std::pair<std::string, std::string>, const CellInputs*> by_pair;
  std::set<CellKey> keys;
  for (const CellInputs& cell : night) {
    by_head[cell.key.head] = by_pair[{cell.key.dataset, cell.key.head}] = &cell;
    keys.insert(cell.key);
  }
  Words removed;
  for (const CellInputs& old : finished) {
    const auto& [label, dataset, head, seed] = old.key;
    const CellInputs* same_pair = by_pair[{dataset, head}];
    const CellInputs* rival = same_pair ? same_pair : by_head[head];
    if (!rival || !store::clash(old, *rival) || keys.contains(old.key)) continue;
    if (!same_pair) {
      throw InputError("{}; replace it on every dataset at once, or choose another name or --label",
                       store::find_conflict({&old, 1}, {rival, 1}));
    }
    removed.push_back(fmt::format("--replace removes {} on {}, seed {}, which has other inputs",
                                  head, dataset, seed));
  }
  for (const std::string& line : removed) progress.say(line);
}

// A finished cell whose draws are asked for, and are not there, is computed again. Returns those.
std::vector<CellInputs> skip_finished(std::vector<DatasetPlan>& plans,
                                      const std::vector<CellInputs>& finished,
                                      const store::Store& store, const suite::RunOptions& options) {
  std::set<CellKey> done;
  for (const CellInputs& cell : finished) done.insert(cell.key);
  std::vector<CellInputs> again;
  for (DatasetPlan& plan : plans) {
    std::erase_if(plan.cells, [&](const PlannedCell& cell) {
      if (!done.contains(cell.key)) return false;
      if (options.save_draws.empty() || cell.key.is_truth() || !plan.task) return true;
      if (holds_draws(draws_path(options.save_draws, cell.key), *plan.task,
                      store.examples(cell.key)))
        return true;
      again.push_back(cell);
      return false;
    });
  }
  return again;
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

std::vector<CellInputs> begin_night(std::vector<DatasetPlan>& plans, store::Store& store,
                                    const suite::RunOptions& options, Progress& progress) {
  std::vector<CellInputs> night;
  for (const DatasetPlan& plan : plans)
    night.insert(night.end(), plan.cells.begin(), plan.cells.end());
  if (options.shard) keep_shard(plans, *options.shard);

  std::vector<CellInputs> replaceable = store.finished_under(options.label);
  if (options.replace) {
    check_replacement(night, replaceable, progress);
  } else if (const std::string conflict = store::find_conflict(replaceable, night);
             !conflict.empty()) {
    throw InputError("{}; choose another --label, or add --replace", conflict);
  } else {
    replaceable = skip_finished(plans, replaceable, store, options);
    if (!replaceable.empty())
      progress.say(
          fmt::format("computing {} finished cell(s) again, for their draws", replaceable.size()));
  }
  store.begin_night(options.label, options.gate, night, options.replace);
  return replaceable;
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
