// Trains once for all cells that differ only in how they sample.
#pragma once

#include "harness/run/plan.hpp"
#include "harness/run/scheduler.hpp"
#include "harness/worker/parent/trained_head.hpp"

namespace headbench::run {

// For one dataset's cells. Safe on several threads.
class ModelCache {
 public:
  // With a `folder`, models outlive the run.
  ModelCache(const DatasetPlan& plan, Scheduler& scheduler, std::filesystem::path folder);

  // Restores the cell's head if another cell or run has trained it. Throws PluginFailure.
  std::unique_ptr<worker::TrainedHead> train(const Plugin& head, const CellInputs& cell,
                                             uint64_t seed, const worker::WorkerOptions& options,
                                             bool spares_validation = false);

 private:
  struct Slot {
    std::mutex mutex;
    size_t cells_left = 0;
    std::shared_ptr<const worker::SavedHead> saved;
  };

  const DatasetPlan& plan_;
  Scheduler& scheduler_;
  std::filesystem::path folder_;
  // By training, and whether it spares validation.
  std::map<std::pair<std::string, bool>, Slot> slots_;
};

// Makes the folder. Throws InputError unless it can be written.
void prepare_for_models(const std::filesystem::path& folder);

// So that cells which would wait for another's training do not keep other heads from starting.
void put_sharers_last(std::vector<PlannedCell>& cells);

}  // namespace headbench::run
