// One cell from start to finish: fit, sample, score.
#pragma once

#include "harness/evaluation/benchmark.hpp"
#include "harness/evaluation/progress.hpp"

namespace headbench::evaluation {

// What a job is lent by the run.
struct Job {
  std::string name;
  Progress& progress;
  host::WorkerOptions worker;
  std::filesystem::path save_draws = {};      // a folder, if they are to be kept
  std::function<void()> await_truth = [] {};  // throws PluginFailure if there will be none

  // The worker's options, with its progress shown as that of `stage`.
  host::WorkerOptions in_stage(const std::string& stage) const;
};

// Both fill in the cell's results, and throw PluginFailure if the plugin fails.
void run_head(const Benchmark& benchmark, const host::Configured& head, const Job& job,
              store::Cell& cell);
void run_truth(Benchmark& benchmark, const Job& job, store::Cell& cell);

}  // namespace headbench::evaluation
