#include <fmt/ranges.h>

#include "harness/common/errors.hpp"
#include "harness/common/hash.hpp"
#include "harness/exchange/exchange.hpp"
#include "harness/run/run.hpp"
#include "harness/store/fields.hpp"

namespace headbench::exchange {

size_t score_draws(const Submission& submission, suite::RunOptions options,
                   const catalog::Catalog& catalog) {
  const Manifest manifest = read_manifest(submission.task_folder);
  options.sizes = manifest.sizes;
  std::vector<Plugin> dataset = catalog.configure({manifest.dataset}, PluginKind::dataset);
  run::stored_files(options).name_datasets(dataset);
  run::Progress progress;
  std::vector<run::DatasetPlan> plans;
  run::DatasetPlan& plan = plans.emplace_back(run::plan_dataset(dataset.at(0), options, progress));
  if (plan.failure) throw PluginFailure(*plan.failure);

  // A newer headbench may add options or metric versions: what was exported must still hold.
  std::optional<TaskId> now = plan.id;
  std::erase_if(now->options,
                [&](const auto& option) { return !manifest.task->options.contains(option.first); });
  now->metric_versions = manifest.task->metric_versions;
  now->is_panel = manifest.task->is_panel;
  if (now != manifest.task) {
    throw InputError(
        "the dataset {} has changed since the export ({}); restore it, or export again",
        plan.dataset.name, store::differences(now, manifest.task));
  }

  const run::DrawsFile file(submission.draws, *plan.task, submission.levels);
  run::plan_cells(plan, submission.name, &file,
                  {.draws_hash = hash_files({submission.draws}),
                   .quantiles = fmt::to_string(fmt::join(submission.levels, "+"))},
                  options);
  return run::execute(std::move(plans), options, progress);
}

}  // namespace headbench::exchange
