#include "harness/worker/parent/trained_head.hpp"

#include <fmt/format.h>

#include "harness/model/examples.hpp"

namespace headbench::worker {

TrainedHead::TrainedHead(const Plugin& head, const Task& task, uint64_t seed, WorkerOptions options,
                         bool spares_validation)
    : task_(task),
      missing_(head.file.takes_missing ? Missing::kept : Missing::filled),
      worker_(std::move(options)) {
  if (head.file.failure) throw PluginFailure(*head.file.failure);
  worker_.call(Create{head.file.path, head.settings});
  const double before = usage().processor_seconds;
  facts_ = worker_.call(
      Fit{task.training(missing_), covariates_seen(head, task.dataset()), seed, spares_validation});
  fit_seconds_ = usage().processor_seconds - before;
}

Draws TrainedHead::sample(const Chunk& chunk, size_t draws, uint64_t seed) {
  return worker_.call(Sample{task_.scaled_contexts(chunk, missing_), draws, seed});
}

Draws TrainedHead::trace(const Chunk& chunk, size_t draws, uint64_t seed) {
  return worker_.call(
      Sample{task_.scaled_contexts(chunk, missing_), draws, seed, denoising_stages});
}

std::vector<float> TrainedHead::log_densities() {
  std::vector<float> densities;
  for (const Chunk& chunk : chunks_of(task_.test(), task_.sizes().window.length())) {
    LogDensity request{task_.scaled_contexts(chunk, missing_)};
    for (size_t i = 0; i < chunk.count; ++i) {
      const float value = task_.scaled_future(chunk.set, chunk.first + i)[0];
      request.first_values.push_back(std::isnan(value) ? 0 : value);  // and is not scored
    }
    std::ranges::copy(worker_.call(std::move(request)), std::back_inserter(densities));
  }
  return densities;
}

std::vector<std::string> TrainedHead::habits() const {
  std::vector<std::string> habits;
  if (const size_t lines = worker_.lines_printed()) {
    habits.push_back(fmt::format("printed {} line(s) to standard output or error", lines));
  }
  if (usage().changed_float_mode) habits.emplace_back("changed the floating-point mode");
  return habits;
}

}  // namespace headbench::worker
