#pragma once

#include "harness/run/model_cache.hpp"
#include "harness/scoring/task_scorer.hpp"

namespace headbench::run {

// Computes one dataset's cells, from whatever source: fit, sample, score. Safe on several threads.
class CellRunner {
 public:
  // Saved draws replace none of `inputs`.
  CellRunner(const DatasetPlan& plan, Scheduler& scheduler, const InputFiles& inputs,
             std::filesystem::path models);

  // The scheduler's first job. Cells may train meanwhile, since only their scoring needs it.
  void draw_truth(const Job& job);

  // If a plugin fails, that is the cell's outcome.
  std::pair<Cell, Examples> run(const PlannedCell& planned, const Job& job);

 private:
  // Each also notes the cell's cost and facts, where it has any.
  scoring::TestScores score(const Plugin* source, const Job& job, Cell& cell);
  scoring::TestScores score(TruthRow source, const Job& job, Cell& cell);
  scoring::TestScores score(const DrawsFile* source, const Job& job, Cell& cell);

  scoring::DrawChunk draws_from(const Sampler& sampler, uint64_t seed) const;

  const DatasetPlan& plan_;
  Scheduler& scheduler_;
  const InputFiles& inputs_;
  ModelCache models_;
  std::optional<scoring::TaskScorer> scorer_;
  std::promise<void> truth_promise_;
  std::shared_future<void> truth_ = truth_promise_.get_future();
  std::mutex simulator_mutex_;
};

}  // namespace headbench::run
