#pragma once

#include "harness/worker/parent/worker.hpp"

namespace headbench::worker {

// A head that has learnt a task, in a worker of its own. Every function throws PluginFailure.
class TrainedHead {
 public:
  TrainedHead(const Plugin& head, const Task& task, uint64_t seed, WorkerOptions options,
              bool spares_validation = false);

  Draws sample(const Chunk& chunk, size_t draws, uint64_t seed);
  Sampler sampler() { return std::bind_front(&TrainedHead::sample, this); }
  // With `denoising_stages` paths for each draw.
  Draws trace(const Chunk& chunk, size_t draws, uint64_t seed);
  // At each test context's first observed value. That reveals a future, so ask after all sampling.
  std::vector<float> log_densities();

  const Facts& facts() const { return facts_; }
  double fit_seconds() const { return fit_seconds_; }
  const Usage& usage() const { return worker_.usage(); }
  // Habits that would harm other heads in a shared process, and here harm none.
  std::vector<std::string> habits() const;

 private:
  const Task& task_;
  Missing missing_;
  Worker worker_;
  Facts facts_;
  double fit_seconds_;
};

}  // namespace headbench::worker
