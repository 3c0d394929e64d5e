#pragma once

#include "harness/worker/parent/worker.hpp"

namespace headbench::worker {

// What a head has learnt, with what it said of itself and what its training cost.
struct SavedHead {
  std::string state;
  Facts facts;
  double fit_seconds = 0;
  int64_t peak_bytes = 0;
};

inline Missing missing_for(const Plugin& head) {
  return head.file.takes_missing ? Missing::kept : Missing::filled;
}

Fit fit_request(const Plugin& head, const Task& task, uint64_t seed,
                bool spares_validation = false);

// The same with only as much of its training data as restoring the head needs.
Fit for_restoring(const Plugin& head, Fit fit);

// A few draws by which to tell whether a head is still the one that was saved.
Sample probe_request(const Plugin& head, const Task& task);

// A head that has learnt a task, in a worker of its own. Every function throws PluginFailure.
class TrainedHead {
 public:
  TrainedHead(const Plugin& head, const Task& task, uint64_t seed, const WorkerOptions& options)
      : TrainedHead(head, task, fit_request(head, task, seed), options) {}
  // With `saved`, it is restored from what such a fit gave.
  TrainedHead(const Plugin& head, const Task& task, Fit fit, const WorkerOptions& options,
              const SavedHead* saved = nullptr);

  // Nothing if the head, once restored, does not draw the same bits.
  std::optional<SavedHead> save();

  Draws probe(Sample request) { return worker_.call(std::move(request)); }
  Draws sample(const Chunk& chunk, size_t draws, uint64_t seed);
  Sampler sampler() { return std::bind_front(&TrainedHead::sample, this); }
  // With `denoising_stages` paths for each draw.
  Draws trace(const Chunk& chunk, size_t draws, uint64_t seed);
  // At each test context's first observed value. That reveals a future, so ask after all sampling.
  std::vector<float> log_densities();
  // At other scaled values, one for each context.
  std::vector<float> log_densities_at(const Chunk& chunk, std::vector<float> values);

  // These three are of its training too, even if it is restored.
  const Facts& facts() const { return learnt_.facts; }
  double fit_seconds() const { return learnt_.fit_seconds; }
  int64_t peak_bytes() const { return std::max(learnt_.peak_bytes, usage().peak_bytes); }
  const Usage& usage() const { return worker_.usage(); }
  // Habits that would harm other heads in a shared process, and here harm none.
  std::vector<std::string> habits() const;

 private:
  Plugin head_;
  const Task& task_;
  Missing missing_;
  Fit fit_;
  WorkerOptions options_;
  Worker worker_;
  SavedHead learnt_;  // without its state
};

}  // namespace headbench::worker
