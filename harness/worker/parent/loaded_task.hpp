#pragma once

#include "harness/worker/parent/worker.hpp"

namespace headbench::worker {

// A dataset that can be restarted from a context, in the worker that loaded it.
class Simulator {
 public:
  Simulator(const Task& task, std::unique_ptr<Worker> worker)
      : task_(task), worker_(std::move(worker)) {}

  // For one job at a time: each call starts the timeout afresh. The sampler throws PluginFailure.
  Sampler sampler(WorkerOptions options);
  const Usage& usage() const { return worker_->usage(); }

 private:
  const Task& task_;
  std::unique_ptr<Worker> worker_;
};

struct LoadedTask {
  std::unique_ptr<Task> task;
  std::unique_ptr<Simulator> simulator;  // null for real data
};

// Both take sizes from `sizes_for`. They throw InputError if the dataset refuses, and PluginFailure
// if it goes wrong in another way.
Dataset load_dataset(Worker& worker, const Plugin& dataset, const Sizes& sizes,
                     Purpose purpose = Purpose::benchmark);
LoadedTask load_task(const Plugin& dataset, const Sizes& sizes, const WorkerOptions& options);

}  // namespace headbench::worker
