#include "harness/worker/parent/trained_head.hpp"

#include <fmt/format.h>

#include "harness/model/examples.hpp"

namespace headbench::worker {

Fit fit_request(const Plugin& head, const Task& task, uint64_t seed, bool spares_validation) {
  return {task.training(missing_for(head)), covariates_seen(head, task.dataset()), seed,
          spares_validation};
}

Fit for_restoring(const Plugin& head, Fit fit) {
  if (head.file.keeps_windows) return fit;
  const Training& whole = *fit.training;
  Training bare{.table{.past_count = whole.table.past_count},
                .size = whole.size,
                .calendar = whole.calendar,
                .bounds = whole.bounds};
  bare.table.covariates.resize(whole.table.covariates.size());
  fit.training = std::make_shared<Training>(std::move(bare));
  return fit;
}

Sample probe_request(const Plugin& head, const Task& task) {
  const Chunk chunk{task.test(), 0, std::min<size_t>(task.test().count(), 4)};
  return {task.scaled_contexts(chunk, missing_for(head)), 128 / chunk.count, 0};
}

TrainedHead::TrainedHead(const Plugin& head, const Task& task, Fit fit,
                         const WorkerOptions& options, const SavedHead* saved)
    : head_(head),
      task_(task),
      missing_(missing_for(head)),
      fit_(std::move(fit)),
      options_(options),
      worker_(options) {
  if (head.file.failure) throw PluginFailure(*head.file.failure);
  worker_.call(Create{head.file.path, head.settings});
  if (saved) {
    Fit restoring = for_restoring(head, fit_);
    restoring.saved = saved->state;
    worker_.call(std::move(restoring));
    learnt_ = {{}, saved->facts, saved->fit_seconds, saved->peak_bytes};
    return;
  }
  const double before = usage().processor_seconds;
  learnt_.facts = worker_.call(fit_);
  learnt_.fit_seconds = usage().processor_seconds - before;
  learnt_.peak_bytes = usage().peak_bytes;
}

std::optional<SavedHead> TrainedHead::save() {
  SavedHead saved = learnt_;
  saved.state = worker_.call(Save{});
  const Sample request = probe_request(head_, task_);
  if (TrainedHead(head_, task_, fit_, options_, &saved).probe(request) != probe(request)) return {};
  return saved;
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
    std::vector<float> values;
    for (size_t i = 0; i < chunk.count; ++i) {
      const float value = task_.scaled_future(chunk.set, chunk.first + i)[0];
      values.push_back(std::isnan(value) ? 0 : value);  // and is not scored
    }
    std::ranges::copy(log_densities_at(chunk, std::move(values)), std::back_inserter(densities));
  }
  return densities;
}

std::vector<float> TrainedHead::log_densities_at(const Chunk& chunk, std::vector<float> values) {
  return worker_.call(LogDensity{task_.scaled_contexts(chunk, missing_), std::move(values)});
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
