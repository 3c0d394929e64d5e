#include "harness/forecast/forecast.hpp"

#include "harness/common/errors.hpp"
#include "harness/forecast/saved_model.hpp"
#include "harness/run/environment.hpp"
#include "harness/run/plan.hpp"

namespace headbench::forecast {
namespace {

using run::Job;
using run::Progress;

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

Task forecast_task(const Request& request, const Job& job) {
  const Plugin& dataset = request.dataset;
  const Sizes sizes = request.model ? sizes_of(*request.model, dataset, request.options.sizes)
                                    : sizes_for(dataset, request.options.sizes);
  worker::Worker worker(job.in_stage("load"));
  Dataset data = load_dataset(worker, dataset, sizes, Purpose::forecast);
  const saved::Background* before = request.model ? &*request.model->background : nullptr;
  if (before) match_data(*before, dataset.name, data);
  check_future(dataset.name, data, sizes.window.horizon, covariates_seen(request.head, data));
  return {dataset.name, std::move(data), sizes, Purpose::forecast,
          before ? &before->scalings : nullptr};
}

std::unique_ptr<worker::TrainedHead> ready_head(const Request& request, const Task& task,
                                                const Job& job) {
  const worker::WorkerOptions options = job.in_stage("fit");
  if (request.model) return restore(*request.model, request.head, request.dataset, task, options);
  auto trained =
      std::make_unique<worker::TrainedHead>(request.head, task, request.options.seed, options);
  if (request.keep)
    request.keep(save(*trained, request.head, request.dataset, task, request.options.seed));
  return trained;
}

Step step_of(const Task& task, size_t series, size_t step, std::span<const float> paths) {
  const Dataset& dataset = task.dataset();
  const auto time = dataset.times.find(dataset.series[series].test + step);
  Step result{series_name(dataset, series),
              time == dataset.times.end() ? std::to_string(step + 1) : time->second};
  const Scale scale = task.scaling(task.test(), series).target;
  for (size_t i = step; i < paths.size(); i += task.sizes().window.horizon)
    result.draws.push_back(scale.restore(paths[i]));
  result.resolution = std::numeric_limits<float>::epsilon() * scale.deviation;
  return result;
}

}  // namespace

void draw(const Request& request) {
  const Plugin& head = request.head;
  if (head.file.failure) throw PluginFailure(*head.file.failure);
  if ((request.keep || request.model) && !head.file.can_save)
    throw InputError("{} cannot be saved or restored; give it save and restore", head.name);
  Progress progress;
  const worker::WorkerOptions lent = run::worker_options(request.options);
  const Task task = forecast_task(request, Job(request.dataset.name, progress, lent));
  tell_of_missing_inputs(request.dataset.name, task, head, progress);
  const auto ready = ready_head(request, task, Job(head.name, progress, lent));
  const Sizes& sizes = task.sizes();
  for (const Chunk& chunk : chunks_of(task.test(), sizes.samples * sizes.window.horizon)) {
    const Draws draws = ready->sample(chunk, sizes.samples, request.options.seed);
    for (size_t i = 0; i < chunk.count; ++i) {
      for (size_t step = 0; step < draws.horizon; ++step)
        request.take(step_of(task, chunk.first + i, step, draws.of(i)));
    }
  }
}

}  // namespace headbench::forecast
