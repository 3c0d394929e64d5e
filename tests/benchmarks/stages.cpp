// Times the stages of a run one at a time, with all threads, as lines of JSON for speed.py.
//   stages peak | scores | truth | HEAD_SPEC...
#include <fmt/format.h>
#include <tbb/info.h>

#include <atomic>
#include <chrono>

#include "harness/catalog/catalog.hpp"
#include "harness/metrics/metric.hpp"
#include "harness/scoring/task_scorer.hpp"
#include "harness/worker/child/service.hpp"
#include "harness/worker/parent/loaded_task.hpp"
#include "harness/worker/parent/trained_head.hpp"
#include "tests/benchmarks/peak.hpp"
#include "tests/support/random_tiles.hpp"

namespace headbench::testing {
namespace {

size_t threads() { return tbb::info::default_concurrency(); }

double seconds_of(const std::function<void()>& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

double best_of_three(const std::function<void()>& work) {
  return std::min({seconds_of(work), seconds_of(work), seconds_of(work)});
}

Plugin configure(const std::string& spec, PluginKind kind) {
  return catalog::Catalog({HEADBENCH_PLUGIN_DIR})
      .configure({catalog::parse_spec(spec)}, kind)
      .at(0);
}

void measure_peak() {
  std::atomic<double> operations;
  const double seconds = best_of_three([&] {
    operations = 0;
    scoring::parallel_for(threads(), threads(), [&](size_t) { operations += run_multiply_adds(); });
  });
  fmt::print(R"({{"gflops": {}, "threads": {}}})"
             "\n",
             operations / seconds / 1e9, threads());
}

// From unsorted draws to the score, as a run computes it, but for one metric alone.
void time_score(const std::string& name, size_t contexts, size_t draws, size_t true_draws = 0) {
  constexpr size_t horizon = 16;
  std::vector<metrics::Metric> chosen = metrics::all_metrics(horizon, {});
  std::erase_if(chosen, [&](const metrics::Metric& metric) { return metric.name != name; });
  const metrics::Scorer scorer(chosen, horizon);
  const size_t values = (draws + true_draws + 1) * horizon;
  const std::vector<float> all = normals(contexts * values, Key(0));
  std::vector<double> terms(contexts * scorer.term_count());
  const double seconds = best_of_three([&] {
    scoring::parallel_for(threads(), contexts, [&](size_t context) {
      const auto own = std::span(all).subspan(context * values, values);
      scorer.score(
          {own.subspan(horizon, draws * horizon), own.first(horizon)},
          true_draws > 0 ? scorer.summarise(own.last(true_draws * horizon), {}) : metrics::Truth{},
          std::span(terms).subspan(context * scorer.term_count(), scorer.term_count()));
    });
  });
  fmt::print(R"({{"score": "{}", "draws": {}, "seconds": {}}})"
             "\n",
             name, draws, seconds);
}

// In a worker process, so with its start and the copying of data to it and of draws from it.
void time_head(const Task& task, const std::string& spec) {
  const Plugin head = configure(spec, PluginKind::head);
  std::optional<worker::TrainedHead> trained;
  const double fit =
      seconds_of([&] { trained.emplace(head, task, 0, worker::WorkerOptions{threads()}); });
  const size_t draws = task.sizes().samples;
  const double sample = seconds_of([&] {
    for (const Chunk& chunk : chunks_of(task.test(), draws * task.sizes().window.horizon))
      trained->sample(chunk, draws, 0);
  });
  fmt::print(R"({{"head": "{}", "fit_s": {}, "sample_s": {}}})"
             "\n",
             head.file.name, fit, sample);
}

void time_on_double_well(const std::vector<std::string>& stages) {
  const worker::WorkerOptions options{.threads = threads()};
  const auto [task, simulator] =
      worker::load_task(configure("double-well", PluginKind::dataset), {}, options);
  for (const std::string& stage : stages) {
    if (stage != "truth") {
      time_head(*task, stage);
      continue;
    }
    scoring::TaskScorer scorer(*task, threads);
    const ContextSet& test = task->test();
    const Sampler truth = simulator->sampler(options);
    fmt::print(R"({{"head": "truth", "sample_s": {}}})"
               "\n",
               seconds_of([&] { scorer.draw_truth(test, truth); }));
  }
}

void time_scores() {
  time_score("crps", 6250, 10);
  time_score("crps", 1000, 100);
  time_score("crps", 1000, 1000);
  time_score("energy", 1000, 100);
  time_score("variogram", 1000, 100);
  time_score("wasserstein", 1000, 100, 1000);
}

}  // namespace
}  // namespace headbench::testing

int main(int count, char** words) try {
  using namespace headbench;
  const std::vector<std::string> asked(words + 1, words + count);
  if (asked.at(0) == worker::worker_command) worker::serve();
  if (asked[0] == "peak") {
    testing::measure_peak();
  } else if (asked[0] == "scores") {
    testing::time_scores();
  } else {
    testing::time_on_double_well(asked);
  }
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
