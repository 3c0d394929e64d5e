#include "harness/common/errors.hpp"
#include "harness/run/environment.hpp"
#include "harness/run/run.hpp"
#include "harness/worker/parent/trained_head.hpp"

namespace headbench::run {
namespace {

std::string series_name(const Dataset& dataset, size_t series) {
  if (dataset.names.contains(series)) return dataset.names.at(series);
  return dataset.series.size() > 1 ? std::to_string(series + 1) : "";
}

// A forecast from a filled-in input would look as sure as any other, so none is made.
void check_inputs(const std::string& name, const Dataset& dataset, WindowSize size,
                  const std::vector<bool>& seen) {
  size.gap = dataset.calendar.gap;
  for (size_t series = 0; series < dataset.series.size(); ++series) {
    const SeriesRows& rows = dataset.series[series];
    const auto missing = [](std::span<const double> column, size_t from, size_t count) {
      return static_cast<size_t>(std::ranges::count_if(
          column.subspan(from, count), [](double value) { return !std::isfinite(value); }));
    };
    if (rows.end - rows.test != size.horizon ||
        missing(dataset.table.target, rows.test, size.horizon) < size.horizon) {
      throw InputError(
          "{} has no future to forecast; use your own series, as in --dataset csv:path=FILE", name);
    }
    const std::string id = series_name(dataset, series);
    const std::string owner = id.empty() ? name : fmt::format("{}, series '{}'", name, id);
    if (rows.end - rows.begin < size.length() ||
        missing(dataset.table.target, rows.end - size.length(), size.context) > 0) {
      throw InputError(
          "{}: it does not end in {} values without a gap; fill them in, or lower --context", owner,
          size.context);
    }
    for (size_t known = dataset.table.past_count; known < dataset.covariates.size(); ++known) {
      const size_t count =
          missing(dataset.table.covariates[known], rows.end - size.drawn(), size.drawn());
      if (count == 0 || !seen[known]) continue;
      throw InputError(
          "{}: '{}' is missing in {} of the {} steps after the last value; add rows that have it "
          "and no value, lower --horizon, or leave it out of the head's covariates=",
          owner, dataset.covariates[known], count, size.drawn());
    }
  }
}

Task forecast_task(const Plugin& dataset, const Plugin& head, const Sizes& sizes, const Job& job) {
  worker::Worker worker(job.in_stage("load"));
  Dataset data = load_dataset(worker, dataset, sizes, Purpose::forecast);
  check_inputs(dataset.name, data, sizes.window, covariates_seen(head, data));
  return {dataset.name, std::move(data), sizes, Purpose::forecast};
}

ForecastStep step_of(const Task& task, size_t series, size_t step, std::span<const float> paths) {
  const Dataset& dataset = task.dataset();
  const auto time = dataset.times.find(dataset.series[series].test + step);
  ForecastStep result{series_name(dataset, series),
                      time == dataset.times.end() ? std::to_string(step + 1) : time->second};
  const Scale scale = task.scaling(task.test(), series).target;
  for (size_t i = step; i < paths.size(); i += task.sizes().window.horizon)
    result.draws.push_back(scale.undo(paths[i]));
  return result;
}

}  // namespace

void forecast(const Plugin& dataset, const Plugin& head, const suite::RunOptions& options,
              const std::function<void(ForecastStep)>& take) {
  if (head.file.failure) throw PluginFailure(*head.file.failure);
  Progress progress;
  const worker::WorkerOptions lent = worker_options(options);
  const Sizes sizes = sizes_for(dataset.file, options.sizes);
  const Task task = forecast_task(dataset, head, sizes, Job(dataset.name, progress, lent));
  worker::TrainedHead trained(head, task, options.seed,
                              Job(head.name, progress, lent).in_stage("fit"));
  for (const Chunk& chunk : chunks_of(task.test(), sizes.samples * sizes.window.horizon)) {
    const Draws draws = trained.sample(chunk, sizes.samples, options.seed);
    for (size_t i = 0; i < chunk.count; ++i) {
      for (size_t step = 0; step < draws.horizon; ++step)
        take(step_of(task, chunk.first + i, step, draws.of(i)));
    }
  }
}

}  // namespace headbench::run
