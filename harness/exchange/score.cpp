#include "harness/exchange/score.hpp"

#include <fmt/format.h>
#include <tbb/info.h>

#include "harness/common/errors.hpp"
#include "harness/common/hash.hpp"
#include "harness/common/npy.hpp"
#include "harness/evaluation/cell_runner.hpp"
#include "harness/evaluation/plan.hpp"
#include "harness/evaluation/scoring.hpp"
#include "harness/exchange/manifest.hpp"
#include "harness/store/store.hpp"

namespace headbench::exchange {
namespace {
using namespace evaluation;

// A file of draws, read as a head's output.
class FileOfDraws {
 public:
  FileOfDraws(const std::filesystem::path& path, const Task& task)
      : path_(path), array_(path), task_(task) {
    const Shape expected{task.test().count(), task.sizes().samples, task.sizes().window.horizon};
    if (array_.shape() != expected) {
      throw InputError(
          "{} has the shape ({}), and the task needs contexts x draws x horizon, ({}); reshape it, "
          "or export with other sizes",
          path_, fmt::join(array_.shape(), ", "), fmt::join(expected, ", "));
    }
    for_each_chunk(task.test(), expected[1] * expected[2],
                   [&](const Chunk& chunk) { read(chunk); });
  }

  host::Draws read(const Chunk& chunk) const {
    const Shape& shape = array_.shape();
    host::Draws draws;
    draws.reserve(chunk.count * shape[1] * shape[2]);
    for (size_t context = chunk.first; context < chunk.first + chunk.count; ++context) {
      const host::Scale scale = task_.scaling(chunk.set, context).columns[0];
      for (size_t draw = 0; draw < shape[1]; ++draw) {
        for (size_t step = 0; step < shape[2]; ++step) {
          const double value = array_.at(context, draw, step);
          if (std::isfinite(draws.emplace_back(scale.apply(value)))) continue;
          throw InputError("{} holds {} at [{}, {}, {}]; every draw must be finite", path_, value,
                           context, draw, step);
        }
      }
    }
    return draws;
  }

 private:
  std::string path_;
  NpyReader array_;
  const Task& task_;
};

}  // namespace

void score(const Submission& submission, RunOptions options, const host::Catalog& catalog) {
  check_head_name(submission.name);
  const Manifest manifest = read_manifest(submission.task_folder);
  options.sizes = manifest.sizes;
  check_limits(options.sizes);
  const host::Configured dataset = catalog.configure({manifest.dataset}, host::Kind::dataset).at(0);
  Progress progress;
  const Job job{dataset.name, progress, {static_cast<size_t>(tbb::info::default_concurrency())}};
  DatasetPlan plan{dataset.name,
                   std::make_unique<Benchmark>(dataset, options.sizes, job.in_stage("load"))};
  Benchmark& benchmark = *plan.benchmark;
  // A newer headbench may add options or metric versions: what was exported must still hold.
  store::Properties now = benchmark.description();
  std::erase_if(now, [&](const auto& property) { return !manifest.task.contains(property.first); });
  if (now != manifest.task) {
    throw InputError(
        "the dataset {} has changed since the export ({}); restore it, or export again",
        dataset.name, store::differences(now, manifest.task));
  }
  const FileOfDraws file(submission.draws, benchmark.task());

  plan_cells(plan, {}, options);
  store::Cell& own = plan.cells.emplace_back(blank_cell(plan, options)).cell;
  own.head = submission.name;
  own.recipe = {{"draws_hash", hex(hash_file(submission.draws))}};
  store::Store store = store::Store::open_or_create(options.db);
  if (!options.replace) {
    // Each seed has draws of its own, so only the same seed's can have changed.
    std::vector<store::Cell> stored = store.cells_under(options.label);
    for (store::Cell& cell : stored) {
      if (cell.head == own.head && cell.seed != own.seed && cell.recipe.contains("draws_hash")) {
        cell.recipe = own.recipe;
      }
    }
    skip_finished(plan, stored);
  }
  if (plan.cells.empty()) return;

  benchmark.make_truth(benchmark.task().test(), job.in_stage("truth"));
  for (auto& [cell, head] : plan.cells) {
    if (cell.head == store::truth_head) {
      run_truth(benchmark, job, cell);
    } else {
      score_test(benchmark, [&](const Chunk& chunk) { return file.read(chunk); }, cell);
    }
    cell.status = host::status::ok;
    store.write(cell);
  }
}

}  // namespace headbench::exchange
