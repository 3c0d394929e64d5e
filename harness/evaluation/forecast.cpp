#include "harness/evaluation/forecast.hpp"

#include <tbb/info.h>

#include "harness/common/errors.hpp"
#include "harness/evaluation/cell_runner.hpp"
#include "harness/evaluation/loading.hpp"
#include "harness/host/covariates.hpp"

namespace headbench::evaluation {
namespace {

std::string series_name(const host::Dataset& dataset, size_t series) {
  if (dataset.names.contains(series)) return dataset.names.at(series);
  return dataset.series.size() > 1 ? std::to_string(series + 1) : "";
}

// A forecast from a filled-in input would look as sure as any other, so none is made.
void check_inputs(const std::string& name, const host::Dataset& dataset, host::WindowSize size,
                  const host::CovariateChoice& covariates) {
  size.gap = dataset.calendar.gap;
  for (size_t series = 0; series < dataset.series.size(); ++series) {
    const host::SeriesRows& rows = dataset.series[series];
    const auto missing = [&](size_t column, size_t from, size_t count) {
      return static_cast<size_t>(
          std::ranges::count_if(std::span(dataset.table.columns[column]).subspan(from, count),
                                [](double value) { return !std::isfinite(value); }));
    };
    if (rows.end - rows.test != size.horizon ||
        missing(0, rows.test, size.horizon) < size.horizon) {
      throw InputError(
          "{} has no future to forecast; use your own series, as in --dataset csv:path=FILE", name);
    }
    const std::string id = series_name(dataset, series);
    const std::string owner = id.empty() ? name : fmt::format("{}, series '{}'", name, id);
    if (rows.end - rows.begin < size.length() ||
        missing(0, rows.end - size.length(), size.context) > 0) {
      throw InputError(
          "{}: it does not end in {} values without a gap; fill them in, or lower --context", owner,
          size.context);
    }
    for (size_t known = dataset.table.past_count; known < dataset.covariates.size(); ++known) {
      const size_t count = missing(1 + known, rows.end - size.drawn(), size.drawn());
      if (count == 0 || !covariates.keeps(known)) continue;
      throw InputError(
          "{}: '{}' is missing in {} of the {} steps after the last value; add rows that have it "
          "and no value, lower --horizon, or leave it out of the head's covariates=",
          owner, dataset.covariates[known], count, size.drawn());
    }
  }
}

Task load_task(const host::Configured& dataset, const host::Configured& head, const Sizes& sizes,
               const Job& job) {
  host::Worker worker(job.in_stage("load"));
  host::Dataset data = load_dataset(worker, dataset, sizes, Purpose::forecast);
  check_inputs(dataset.name, data, sizes.window, {head.settings, data.covariates});
  job.progress.end(job.name);
  return {dataset.name, std::move(data), sizes, Purpose::forecast};
}

ForecastStep step_of(const Task& task, size_t series, size_t step, std::span<const float> paths) {
  const host::Dataset& dataset = task.dataset();
  const auto time = dataset.times.find(dataset.series[series].test + step);
  ForecastStep result{series_name(dataset, series),
                      time == dataset.times.end() ? std::to_string(step + 1) : time->second};
  const host::Scale scale = task.scaling(task.test(), series).columns[0];
  for (size_t i = step; i < paths.size(); i += task.sizes().window.horizon)
    result.draws.push_back(scale.undo(paths[i]));
  return result;
}

}  // namespace

void forecast(const host::Configured& dataset, const host::Configured& head,
              const RunOptions& options, const std::function<void(ForecastStep)>& take) {
  if (head.file.failure) throw host::PluginFailure(*head.file.failure);
  Progress progress;
  const size_t cores = tbb::info::default_concurrency();
  const host::WorkerOptions lent{options.threads > 0 ? options.threads : cores, options.timeout};
  const Sizes sizes = sizes_for(dataset.file.info, options.sizes);
  const Task task = load_task(dataset, head, sizes, {dataset.name, progress, lent});

  host::Worker worker(Job{head.name, progress, lent}.in_stage("fit"));
  worker.call(host::Create{head.file.info.path, head.settings});
  worker.call(task.training(options.seed));
  progress.end(head.name);
  const size_t values = sizes.samples * sizes.window.horizon;
  for_each_chunk(task.test(), values, [&](const Chunk& chunk) {
    const host::Draws draws =
        worker.call(host::Sample{task.scaled_contexts(chunk), sizes.samples, options.seed});
    for (size_t i = 0; i < chunk.count; ++i) {
      for (size_t step = 0; step < sizes.window.horizon; ++step) {
        take(step_of(task, chunk.first + i, step, std::span(draws).subspan(i * values, values)));
      }
    }
  });
}

}  // namespace headbench::evaluation
