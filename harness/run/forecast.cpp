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

std::string owner_of(const std::string& name, const Dataset& dataset, size_t series) {
  const std::string id = series_name(dataset, series);
  return id.empty() ? name : fmt::format("{}, series '{}'", name, id);
}

// Without the covariates that it is to follow, a forecast would look as sure as any other.
void check_future(const std::string& name, const Dataset& dataset, size_t horizon,
                  const std::vector<bool>& seen) {
  const size_t drawn = dataset.calendar.gap + horizon;
  for (size_t series = 0; series < dataset.series.size(); ++series) {
    const SeriesRows& rows = dataset.series[series];
    if (rows.end - rows.test != horizon ||
        count_missing(dataset.table.target, rows.test, horizon) < horizon) {
      throw InputError(
          "{} has no future to forecast; use your own series, as in --dataset csv:path=FILE", name);
    }
    if (rows.end - rows.begin <= drawn)
      throw InputError("{}: it has no value; delete its rows", owner_of(name, dataset, series));
    for (size_t known = dataset.table.past_count; known < dataset.covariates.size(); ++known) {
      const size_t count = count_missing(dataset.table.covariates[known], rows.end - drawn, drawn);
      if (count == 0 || !seen[known]) continue;
      throw InputError(
          "{}: '{}' is missing in {} of the {} steps after the last value; add rows that have it "
          "and no value, lower --horizon, or leave it out of the head's covariates=",
          owner_of(name, dataset, series), dataset.covariates[known], count, drawn);
    }
  }
}

void tell_of_missing_inputs(const std::string& name, const Task& task, const Plugin& head,
                            Progress& progress) {
  const Dataset& dataset = task.dataset();
  const size_t context = task.sizes().window.context;
  const auto tell = [&](const std::vector<double>& column, const std::string& what) {
    size_t missing = 0, series = 0;
    for (const uint64_t start : task.test().starts) {
      const size_t own = count_missing(column, start, context);
      missing += own;
      series += own > 0 ? 1 : 0;
    }
    if (missing == 0) return;
    progress.say(fmt::format("{}: {} {} missing from the last {} steps of {} series; {} {}", name,
                             missing, what, context, series, head.name,
                             head.file.takes_missing
                                 ? "is told which"
                                 : "takes none, so they are filled in from earlier ones"));
  };
  tell(dataset.table.target, "value(s)");
  const std::vector<bool> seen = covariates_seen(head, dataset);
  for (size_t i = 0; i < seen.size(); ++i) {
    if (seen[i])
      tell(dataset.table.covariates[i], fmt::format("value(s) of '{}'", dataset.covariates[i]));
  }
}

Task forecast_task(const Plugin& dataset, const Plugin& head, const Sizes& sizes, const Job& job) {
  worker::Worker worker(job.in_stage("load"));
  Dataset data = load_dataset(worker, dataset, sizes, Purpose::forecast);
  check_future(dataset.name, data, sizes.window.horizon, covariates_seen(head, data));
  return {dataset.name, std::move(data), sizes, Purpose::forecast};
}

ForecastStep step_of(const Task& task, size_t series, size_t step, std::span<const float> paths) {
  const Dataset& dataset = task.dataset();
  const auto time = dataset.times.find(dataset.series[series].test + step);
  ForecastStep result{series_name(dataset, series),
                      time == dataset.times.end() ? std::to_string(step + 1) : time->second};
  const Scale scale = task.scaling(task.test(), series).target;
  for (size_t i = step; i < paths.size(); i += task.sizes().window.horizon)
    result.draws.push_back(scale.restore(paths[i]));
  result.resolution = std::numeric_limits<float>::epsilon() * scale.deviation;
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
  tell_of_missing_inputs(dataset.name, task, head, progress);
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
