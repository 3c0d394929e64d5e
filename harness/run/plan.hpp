// Which cells a run has to compute.
#pragma once

#include "harness/run/draws_file.hpp"
#include "harness/run/progress.hpp"
#include "harness/store/store.hpp"
#include "harness/suite/run_options.hpp"
#include "harness/worker/parent/loaded_task.hpp"

namespace headbench::run {

struct TruthRow {};

// Where a cell's draws come from.
using Source = std::variant<TruthRow, const Plugin*, const DrawsFile*>;

struct PlannedCell : CellInputs {
  Source source;
};

// Of one dataset at one data seed.
struct DatasetPlan : worker::LoadedTask {
  Plugin dataset;
  Sizes sizes;
  std::filesystem::path draws_folder;  // empty unless draws are kept
  std::optional<TaskId> id;
  std::optional<Failure> failure;  // in place of a task; it fails all the cells
  std::vector<PlannedCell> cells;

  // The data may be let go after planning, and loaded again for its turn.
  void unload() { static_cast<LoadedTask&>(*this) = {}; }
  void reload(const Job& job);
};

// Throws InputError if a run could not be made at these sizes, without loading anything.
Sizes checked_sizes(const Plugin& dataset, const Sizes& asked);

// Loads the dataset, and plans the truth's cells if it has one. Throws InputError if it refuses.
DatasetPlan plan_dataset(const Plugin& dataset, const suite::RunOptions& options,
                         Progress& progress, size_t data_seeds_before = 0);

// The same for each data seed of the run, or for the first alone on real data. `plan_heads` adds
// cells to each plan while it is loaded.
std::vector<DatasetPlan> plan_data_seeds(const Plugin& dataset, const suite::RunOptions& options,
                                         Progress& progress,
                                         const std::function<void(DatasetPlan&)>& plan_heads);

// From its files as they are now.
Recipe recipe_of(const Plugin& head);

// Adds a cell for each seed. Throws InputError if the head does not suit the dataset.
void plan_cells(DatasetPlan& plan, const std::string& head, Source source, const Recipe& recipe,
                const suite::RunOptions& options);

// Leaves in the plans what this run has to compute: its own shard, without the cells that are
// finished. `whole` is what they held. Returns the finished cells that the run may replace. Throws
// InputError if the label holds other inputs under one of these names, and would go on doing so.
std::vector<CellInputs> select_cells(std::vector<DatasetPlan>& plans,
                                     const std::vector<CellInputs>& whole,
                                     const store::Store& store, const suite::RunOptions& options,
                                     Progress& progress);

// So that a long fit, which makes poor use of many threads, is not left to run alone at the end.
void put_longest_first(std::vector<PlannedCell>& cells);

}  // namespace headbench::run
