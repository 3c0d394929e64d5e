#include "harness/worker/parent/loaded_task.hpp"

#include "harness/common/errors.hpp"

namespace headbench::worker {
namespace {

FindSlices::Result test_slices(Worker& worker, const Task& task) {
  const std::vector<std::string>& names = task.dataset().slices;
  FindSlices::Result slices(names.size());
  if (names.empty()) return slices;
  for (const Chunk& chunk : chunks_of(task.test(), task.sizes().window.length())) {
    const auto members = worker.call(FindSlices{task.raw_contexts(chunk), names});
    for (size_t slice = 0; slice < slices.size(); ++slice) {
      std::ranges::copy(members[slice], std::back_inserter(slices[slice]));
    }
  }
  return slices;
}

}  // namespace

Sampler Simulator::sampler(WorkerOptions options) {
  worker_->begin_job(std::move(options));
  return [this](const Chunk& chunk, size_t draws, uint64_t seed) {
    DrawTruth request{task_.raw_contexts(chunk), {}, draws, seed};
    for (size_t i = 0; i < chunk.count; ++i) {
      request.scales.push_back(task_.scaling(chunk.set, chunk.first + i).target);
    }
    return worker_->call(std::move(request));
  };
}

Dataset load_dataset(Worker& worker, const Plugin& dataset, const Sizes& sizes, Purpose purpose) {
  if (dataset.file.failure) throw PluginFailure(*dataset.file.failure);
  try {
    worker.call(Create{dataset.file.path, dataset.settings});
    Dataset data = worker.call(Load{sizes, max_dataset_values, purpose == Purpose::forecast});
    data.has_truth = dataset.file.has_truth;
    return data;
  } catch (const PluginFailure& failure) {
    if (failure.kind() != Failure::Kind::error) throw;
    throw InputError("{}: {}", dataset.file.name, failure.what());
  }
}

LoadedTask load_task(const Plugin& dataset, const Sizes& sizes, const WorkerOptions& options) {
  auto worker = std::make_unique<Worker>(options);
  LoadedTask loaded{
      std::make_unique<Task>(dataset.name, load_dataset(*worker, dataset, sizes), sizes)};
  loaded.task->set_test_slices(test_slices(*worker, *loaded.task));
  if (dataset.file.has_truth)
    loaded.simulator = std::make_unique<Simulator>(*loaded.task, std::move(worker));
  return loaded;
}

}  // namespace headbench::worker
