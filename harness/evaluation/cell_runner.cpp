#include "harness/evaluation/cell_runner.hpp"

#include <fmt/format.h>

#include "harness/evaluation/scoring.hpp"
#include "headbench/simd/random.hpp"

namespace headbench::evaluation {
namespace {

using DrawChunk = std::function<host::Draws(const Chunk&)>;

void sample_and_score(const Benchmark& benchmark, const host::Worker& worker, const DrawChunk& draw,
                      const Job& job, store::Cell& cell) {
  const ContextSet& test = benchmark.task().test();
  const double before = worker.usage().processor_seconds;
  cell.metrics =
      score(benchmark, test, {[&](const Chunk& chunk) {
              const auto done = static_cast<double>(chunk.first);
              job.progress.update(job.name, "sample", done / static_cast<double>(test.count()));
              return draw(chunk);
            }});
  cell.sample_seconds = worker.usage().processor_seconds - before;
  cell.peak_bytes = static_cast<int64_t>(worker.usage().peak_bytes);
  cell.dof = test.dof;
}

// Habits that would harm other heads in a shared process, and here harm none.
std::string remarks_on(const host::Worker& worker) {
  std::vector<std::string> remarks;
  if (worker.lines_printed() > 0) {
    remarks.push_back(
        fmt::format("printed {} line(s) to standard output or error", worker.lines_printed()));
  }
  if (worker.usage().changed_float_mode) remarks.emplace_back("changed the floating-point mode");
  return fmt::to_string(fmt::join(remarks, "; "));
}

}  // namespace

host::WorkerOptions Job::in_stage(const std::string& stage) const {
  host::WorkerOptions options = worker;
  options.log = [job = *this](const std::string& line) {
    job.progress.say(job.name + ": " + line);
  };
  options.progress = [job = *this, stage](double done) {
    job.progress.update(job.name, stage, done);
  };
  options.progress(0);
  return options;
}

void run_head(const Benchmark& benchmark, const host::Configured& head, const Job& job,
              store::Cell& cell) {
  if (head.file.failure) throw host::PluginFailure(*head.file.failure);
  const Task& task = benchmark.task();
  const auto seed = static_cast<uint64_t>(cell.seed);
  host::Worker worker(job.in_stage("fit"));
  worker.call(host::Create{head.file.info.path, head.settings});
  const double before = worker.usage().processor_seconds;
  cell.facts = worker.call(task.training(seed));
  cell.fit_seconds = worker.usage().processor_seconds - before;

  const DrawChunk draw = [&](const Chunk& chunk) {
    return worker.call(host::Sample{task.scaled_contexts(chunk), task.sizes().samples, seed});
  };
  sample_and_score(benchmark, worker, draw, job, cell);
  cell.message = remarks_on(worker);
}

void run_truth(Benchmark& benchmark, const Job& job, store::Cell& cell) {
  const Sizes& sizes = benchmark.task().sizes();
  const Key key = Key(sizes.data_seed) / "as a head" / static_cast<uint64_t>(cell.seed);
  benchmark.with_simulator(job.in_stage("sample"), [&](host::Worker& simulator) {
    const DrawChunk draw = [&](const Chunk& chunk) {
      return simulator.call(benchmark.restart(chunk, sizes.samples, key.bits()));
    };
    sample_and_score(benchmark, simulator, draw, job, cell);
  });
}

}  // namespace headbench::evaluation
