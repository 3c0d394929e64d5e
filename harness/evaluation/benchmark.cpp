#include "harness/evaluation/benchmark.hpp"

#include <algorithm>

#include "harness/common/hash.hpp"
#include "harness/evaluation/loading.hpp"
#include "harness/evaluation/parallel.hpp"
#include "harness/metrics/registry.hpp"
#include "headbench/simd/random.hpp"

namespace headbench::evaluation {
namespace {
using metrics::Needs;

store::Properties describe(const host::Configured& dataset, const Benchmark& benchmark) {
  const Task& task = benchmark.task();
  const Sizes& sizes = task.sizes();
  store::Properties description{{"dataset", dataset.file.info.name},
                                {"data_version", std::to_string(dataset.file.info.data_version)},
                                {"rows", hex(task.hash_of_rows())},
                                {"context", std::to_string(sizes.window.context)},
                                {"horizon", std::to_string(sizes.window.horizon)},
                                {"contexts", std::to_string(task.test().count())},
                                {"samples", std::to_string(sizes.samples)},
                                {"data_seed", std::to_string(sizes.data_seed)}};
  if (benchmark.has_truth()) description["truth_samples"] = std::to_string(sizes.truth_samples);
  // A file counts by its rows, wherever it lies.
  for (const host::Setting& setting : dataset.settings) {
    if (!setting.is_file) description["option " + setting.name] = setting.text;
  }
  // First versions are left out, so that adding a metric does not cut a history in two.
  for (const metrics::Metric& metric :
       benchmark.metrics_needing({Needs::observed, Needs::truth, Needs::density})) {
    if (metric.version > 1) description[metric.name + " version"] = std::to_string(metric.version);
  }
  return description;
}

}  // namespace

void for_each_chunk(const ContextSet& set, size_t values_per_context,
                    const std::function<void(const Chunk&)>& visit) {
  // Eight contexts keep the threads busy, unless they would take too much memory.
  const size_t fewest = std::clamp<size_t>((1 << 23) / values_per_context, 1, 8);
  const size_t step = std::clamp<size_t>((1 << 19) / values_per_context, fewest, 128);
  for (size_t first = 0; first < set.count(); first += step) {
    visit({set, first, std::min(step, set.count() - first)});
  }
}

Benchmark::Benchmark(const host::Configured& dataset, const Sizes& asked,
                     const host::WorkerOptions& options)
    : has_truth_(dataset.file.info.has_truth), worker_(options) {
  const Sizes sizes = sizes_for(dataset.file.info, asked);
  task_.emplace(dataset.name, load_dataset(worker_, dataset, sizes), sizes);
  scorer_.emplace(metrics_needing({Needs::observed, has_truth_ ? Needs::truth : Needs::observed}),
                  sizes.window.horizon);
  if (has_truth_) truth_shape(task().test()).check_room();
  description_ = describe(dataset, *this);

  slices_.resize(task().dataset().slices.size());
  if (slices_.empty()) return;
  for_each_chunk(task().test(), sizes.window.length(), [&](const Chunk& chunk) {
    const auto members = worker_.call(host::FindSlices{task().raw_contexts(chunk), slices_.size()});
    for (size_t slice = 0; slice < slices_.size(); ++slice) {
      std::ranges::copy(members[slice], std::back_inserter(slices_[slice]));
    }
  });
}

std::vector<metrics::Metric> Benchmark::metrics_needing(const std::set<Needs>& available) const {
  auto all = metrics::all_metrics(task().sizes().window.horizon, task().dataset().regions);
  std::erase_if(all,
                [&](const metrics::Metric& metric) { return !available.contains(metric.needs); });
  return all;
}

TruthFile::Shape Benchmark::truth_shape(const ContextSet& set) const {
  const Sizes& sizes = task().sizes();
  return {set.count(), sizes.truth_samples * sizes.window.horizon, scorer().summary_count()};
}

host::DrawTruth Benchmark::restart(const Chunk& chunk, size_t draws, uint64_t seed) const {
  host::DrawTruth request{task().raw_contexts(chunk), {}, draws, seed};
  for (size_t i = 0; i < chunk.count; ++i) {
    request.scales.push_back(task().scaling(chunk.set, chunk.first + i).columns[0]);
  }
  return request;
}

void Benchmark::with_simulator(const host::WorkerOptions& options,
                               const std::function<void(host::Worker&)>& job) {
  const std::scoped_lock lock(worker_mutex_);
  worker_.begin_job(options);
  job(worker_);
}

void Benchmark::make_truth(const ContextSet& set, const host::WorkerOptions& options) {
  if (!has_truth_) return;
  const Sizes& sizes = task().sizes();
  const TruthFile::Shape shape = truth_shape(set);
  const TruthFile& file = truths_.try_emplace(&set, shape).first->second;
  const Key key = Key(sizes.data_seed) / (&set == &task().test() ? "test" : "validation");
  with_simulator(options, [&](host::Worker& simulator) {
    for_each_chunk(set, shape.values, [&](const Chunk& chunk) {
      options.progress(static_cast<double>(chunk.first) / static_cast<double>(set.count()));
      const host::Draws draws = simulator.call(restart(chunk, sizes.truth_samples, key.bits()));
      parallel_for(chunk.count, [&](size_t i) {
        const size_t context = chunk.first + i;
        file.write(context,
                   scorer().summarise(std::span(draws).subspan(i * shape.values, shape.values),
                                      task().scaling(set, context).columns[0]));
      });
    });
  });
}

metrics::Truth Benchmark::truth(const ContextSet& set, size_t context) const {
  return has_truth_ ? truths_.at(&set).read(context) : metrics::Truth{};
}

}  // namespace headbench::evaluation
