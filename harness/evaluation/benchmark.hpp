#pragma once

#include <mutex>
#include <set>

#include "harness/evaluation/task.hpp"
#include "harness/evaluation/truth_file.hpp"
#include "harness/host/catalog.hpp"
#include "harness/host/worker.hpp"
#include "harness/store/cell.hpp"

namespace headbench::evaluation {

// Calls visit(chunk) for runs of contexts whose draws take a few megabytes, in order.
void for_each_chunk(const ContextSet& set, size_t values_per_context,
                    const std::function<void(const Chunk&)>& visit);

// A dataset made ready for scoring: its worker, its task and, for a simulator, its truth.
class Benchmark {
 public:
  // Loads the data. Throws InputError if the dataset refuses it, and PluginFailure if it crashes.
  Benchmark(const host::Configured& dataset, const Sizes& asked,
            const host::WorkerOptions& options);

  const Task& task() const { return *task_; }
  bool has_truth() const { return has_truth_; }
  const char* ranking_metric() const { return has_truth_ ? "excess_crps" : "crps"; }

  // All that decides whether two cells may be compared.
  const store::Properties& description() const { return description_; }

  std::vector<metrics::Metric> metrics_needing(const std::set<metrics::Needs>& available) const;

  // Of all metrics that take draws.
  const metrics::Scorer& scorer() const { return *scorer_; }

  // For each of the dataset's slices, which test contexts are in it.
  const std::vector<std::vector<bool>>& slices() const { return slices_; }

  // Needed before a set's contexts are scored; does nothing for real data.
  void make_truth(const ContextSet& set, const host::WorkerOptions& options);
  metrics::Truth truth(const ContextSet& set, size_t context) const;

  // Runs `job` with the dataset's worker to itself.
  void with_simulator(const host::WorkerOptions& options,
                      const std::function<void(host::Worker&)>& job);

  host::DrawTruth restart(const Chunk& chunk, size_t draws, uint64_t seed) const;

 private:
  TruthFile::Shape truth_shape(const ContextSet& set) const;

  bool has_truth_;
  host::Worker worker_;
  std::mutex worker_mutex_;
  std::optional<Task> task_;
  std::optional<metrics::Scorer> scorer_;
  store::Properties description_;
  std::vector<std::vector<bool>> slices_;
  std::map<const ContextSet*, TruthFile> truths_;
};

}  // namespace headbench::evaluation
