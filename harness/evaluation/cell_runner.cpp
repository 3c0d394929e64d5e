#include "harness/evaluation/cell_runner.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "harness/evaluation/examples.hpp"
#include "harness/evaluation/independence.hpp"
#include "harness/evaluation/saved_draws.hpp"
#include "harness/evaluation/scoring.hpp"
#include "headbench/simd/random.hpp"

namespace headbench::evaluation {
namespace {

DrawChunk with_progress(const Job& job, const char* stage, const DrawChunk& draw) {
  return [=](const Chunk& chunk) {
    job.progress.update(job.name, stage,
                        static_cast<double>(chunk.first) / static_cast<double>(chunk.set.count()));
    return draw(chunk);
  };
}

void sample_test(const Benchmark& benchmark, const host::Worker& worker, const DrawChunk& draw,
                 const Job& job, store::Cell& cell) {
  const double before = worker.usage().processor_seconds;
  score_test(benchmark, with_progress(job, "sample", draw), cell);
  cell.sample_seconds = worker.usage().processor_seconds - before;
  cell.peak_bytes = static_cast<int64_t>(worker.usage().peak_bytes);
}

std::vector<float> log_densities(const Task& task, host::Worker& head) {
  std::vector<float> densities;
  for_each_chunk(task.test(), task.sizes().window.length(), [&](const Chunk& chunk) {
    host::LogDensity request{task.scaled_contexts(chunk)};
    for (size_t i = 0; i < chunk.count; ++i) {
      request.first_values.push_back(task.scaled_future(chunk.set, chunk.first + i)[0]);
    }
    std::ranges::copy(head.call(std::move(request)), std::back_inserter(densities));
  });
  return densities;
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
  job.await_truth();

  const Sampler sampler = [&](const Chunk& chunk, size_t draws, uint64_t draw_seed) {
    return worker.call(host::Sample{task.scaled_contexts(chunk), draws, draw_seed});
  };
  std::optional<SavedDraws> saved;
  if (!job.save_draws.empty()) saved.emplace(job.save_draws, cell, task);
  const DrawChunk draw = [&](const Chunk& chunk) {
    host::Draws draws = sampler(chunk, task.sizes().samples, seed);
    if (saved) saved->append(chunk, draws);
    return draws;
  };
  sample_test(benchmark, worker, draw, job, cell);
  if (saved) saved->finish();
  if (std::string fault = check_independence(task, sampler, seed); !fault.empty()) {
    cell.unranked = std::move(fault);
  }
  if (!head.sweep.empty()) {
    // Another seed, or the luck of the draws that wins on validation would return in the test.
    const uint64_t other_seed = (Key(seed) / "validation").bits() >> 32;
    cell.validation_score =
        score_validation(benchmark, with_progress(job, "validate", [&](const Chunk& chunk) {
                           return sampler(chunk, task.sizes().samples, other_seed);
                         }));
  }
  // A head's density is of the step after the context, which a gap leaves unscored.
  if (head.file.info.has_density && task.sizes().window.gap == 0) {
    score_density(benchmark, log_densities(task, worker), cell);
  }
  if (head.file.info.has_trace) keep_denoising(task, worker, cell);
  cell.message = remarks_on(worker);
}

void run_truth(Benchmark& benchmark, const Job& job, store::Cell& cell) {
  job.await_truth();
  const Sizes& sizes = benchmark.task().sizes();
  const Key key = Key(sizes.data_seed) / "as a head" / static_cast<uint64_t>(cell.seed);
  benchmark.with_simulator(job.in_stage("sample"), [&](host::Worker& simulator) {
    const DrawChunk draw = [&](const Chunk& chunk) {
      return simulator.call(benchmark.restart(chunk, sizes.samples, key.bits()));
    };
    sample_test(benchmark, simulator, draw, job, cell);
  });
}

}  // namespace headbench::evaluation
