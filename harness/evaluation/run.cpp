#include "harness/evaluation/run.hpp"

#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/task_arena.h>

#include <algorithm>

#include "harness/common/errors.hpp"
#include "harness/evaluation/cell_runner.hpp"
#include "harness/evaluation/crew.hpp"
#include "harness/evaluation/plan.hpp"
#include "harness/store/store.hpp"

namespace headbench::evaluation {
namespace {

class Run {
 public:
  explicit Run(const RunOptions& options) : options_(options) {}

  size_t execute(const std::vector<host::Configured>& datasets,
                 const std::vector<host::Configured>& heads) {
    std::vector<DatasetPlan> plans;
    for (const host::Configured& dataset : datasets) {
      plan_cells(plans.emplace_back(load(dataset)), heads, options_);
    }
    if (!options_.save_draws.empty()) std::filesystem::create_directories(options_.save_draws);
    store_.emplace(store::Store::open_or_create(options_.db));
    const std::vector<store::Cell> stored = store_->cells_under(options_.label);
    const std::vector<store::CellKey> whole_night = keys_of(plans);
    if (options_.shard) keep_shard(plans, *options_.shard);
    size_t cells = 0;
    for (DatasetPlan& plan : plans) {
      if (!options_.replace) skip_finished(plan, stored);
      cells += plan.cells.size();
    }
    store_->begin_night(options_.label, options_.gate, whole_night);
    if (cells == 0) progress_.say("every cell under this label is finished");
    progress_.expect(cells);
    for (DatasetPlan& plan : plans) {
      if (!plan.cells.empty()) run_dataset(plan);
      plan = {};  // frees its data and its truth
    }
    return failed_cells_;
  }

 private:
  Job job_named(const std::string& name) {
    return {name,
            progress_,
            {options_.threads, options_.timeout, options_.in_process},
            options_.save_draws};
  }

  DatasetPlan load(const host::Configured& dataset) {
    DatasetPlan plan{dataset.name};
    try {
      plan.benchmark = std::make_unique<Benchmark>(dataset, options_.sizes,
                                                   job_named(dataset.name).in_stage("load"));
      const Task& task = plan.benchmark->task();
      if (task.test().available != task.sizes().contexts) {
        progress_.say(fmt::format("{}: scoring {} of its {} test windows, evenly spaced", plan.name,
                                  task.test().count(), task.test().available));
      }
      if (task.windows_with_gaps() > 0) {
        progress_.say(fmt::format("{}: left out {} windows with a missing value", plan.name,
                                  task.windows_with_gaps()));
      }
    } catch (const host::PluginFailure& failure) {
      plan.failure = failure;
    }
    progress_.end(dataset.name);
    return plan;
  }

  void make_truths(const DatasetPlan& plan, const Crew& crew) {
    Job job = job_named(plan.name);
    job.worker.thread_share = [&] { return crew.thread_share(); };
    try {
      if (plan.failure) throw host::PluginFailure(*plan.failure);
      const Task& task = plan.benchmark->task();
      plan.benchmark->make_truth(task.test(), job.in_stage("truth"));
      if (std::ranges::any_of(plan.cells,
                              [](const auto& planned) { return !planned.cell.sweep.empty(); })) {
        plan.benchmark->make_truth(task.validation(), job.in_stage("validation truth"));
      }
    } catch (const host::PluginFailure& failure) {
      progress_.end(plan.name);
      throw host::PluginFailure(failure.status(),
                                std::string("the dataset failed: ") + failure.what());
    }
    progress_.end(plan.name);
  }

  // The truth is drawn while the first heads train, since only their scoring needs it.
  void run_dataset(DatasetPlan& plan) {
    const size_t at_once = options_.in_process ? 1 : options_.threads;
    if (at_once > 1) put_longest_first(plan.cells);
    Crew crew(options_.threads, at_once);
    crew.run([&] { make_truths(plan, crew); }, plan.cells.size(),
             [&](size_t index) { run_cell(plan, plan.cells[index], crew); });
  }

  void run_cell(const DatasetPlan& plan, const PlannedCell& planned, Crew& crew) {
    store::Cell cell = planned.cell;
    Job job = job_named(options_.seeds > 1 ? fmt::format("{} (seed {})", cell.head, cell.seed)
                                           : cell.head);
    job.worker.thread_share = [&] { return crew.thread_share(); };
    job.await_truth = [&] { crew.await_groundwork(); };
    std::string outcome;
    try {
      // No head should train for a dataset that is known to have failed.
      if (plan.failure || crew.groundwork_has_ended()) job.await_truth();
      planned.head ? run_head(*plan.benchmark, *planned.head, job, cell)
                   : run_truth(*plan.benchmark, job, cell);
      cell.status = host::status::ok;
      outcome = fmt::format("fit {:.1f} s, sample {:.1f} s", cell.fit_seconds, cell.sample_seconds);
    } catch (const host::PluginFailure& failure) {
      cell.metrics.clear();
      cell.status = failure.status();
      cell.message = failure.what();
      outcome = "FAILED: " + cell.message;
    }
    const std::scoped_lock lock(store_mutex_);
    store_->write(cell);
    failed_cells_ += cell.is_ok() ? 0 : 1;
    progress_.end_cell(job.name, fmt::format("{} on {}: {}", job.name, plan.name, outcome));
  }

  const RunOptions& options_;
  Progress progress_;
  std::optional<store::Store> store_;
  std::mutex store_mutex_;
  size_t failed_cells_ = 0;
};

}  // namespace

RunOutcome run(RunOptions options, const host::Catalog& catalog) {
  if (options.datasets.empty()) options.datasets = {{"double-well"}};
  if (options.heads.empty()) options.heads = {{"mse"}, {"gaussian"}, {"mdn"}, {"ddpm"}};
  if (options.shard && options.label.empty()) {
    throw InputError("shards must share a label; give each the same --label");
  }
  if (options.label.empty()) options.label = default_label();
  if (options.threads == 0) options.threads = tbb::info::default_concurrency();
  check_limits(options.sizes);
  const auto datasets = catalog.configure(options.datasets, host::Kind::dataset);
  const auto heads = catalog.configure(options.heads, host::Kind::head);
  for (const host::Configured& head : heads) check_head_name(head.name);

  const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, options.threads);
  tbb::task_arena arena(static_cast<int>(options.threads));
  return {options.label, arena.execute([&] { return Run(options).execute(datasets, heads); })};
}

}  // namespace headbench::evaluation
