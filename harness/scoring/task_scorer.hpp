#pragma once

#include "harness/scoring/examples.hpp"
#include "harness/scoring/truth_cache.hpp"
#include "harness/task/task.hpp"

namespace headbench::scoring {

// Runs body(i) for each i below `count`, on threads that do nothing else meanwhile.
void parallel_for(size_t threads, size_t count, const std::function<void(size_t)>& body);

using DrawChunk = std::function<Draws(const Chunk&)>;

struct TestScores {
  Scores scores;
  Examples examples;
};

// Scores any source of draws on a task, a chunk of contexts at a time. Its const functions are safe
// on several threads.
class TaskScorer {
 public:
  // `threads` tells how many a call may use at the moment.
  explicit TaskScorer(const Task& task, std::function<size_t()> threads = [] { return 1; });

  // On a simulator, needed before a set's contexts are scored.
  void draw_truth(const ContextSet& set, const Sampler& simulator);
  // Empty on real data.
  metrics::Truth truth(const ContextSet& set, size_t context) const;

  TestScores score_test(const DrawChunk& draw) const;
  // The same, but draws that beat the truth are left unranked.
  TestScores score_head(const DrawChunk& draw) const;
  // On the metrics that these ascending levels support. `read` gives their quantiles as draws.
  Scores score_quantiles(const DrawChunk& read, std::span<const double> levels) const;
  double score_validation(const DrawChunk& draw, const std::string& metric) const;
  // Adds the metrics of a head's scaled log density at each test context's first observed value.
  // They rank nothing if `point_mass` says who has one.
  void score_density(std::span<const float> log_densities, const std::string& point_mass,
                     Scores& scores) const;

 private:
  Scores score(const ContextSet& set, const DrawChunk& draw, std::span<const double> levels = {},
               ExampleKeeper* keeper = nullptr) const;

  const Task& task_;
  std::function<size_t()> threads_;
  metrics::Scorer scorer_;  // of all metrics that take draws
  std::map<Split, TruthCache> truths_;
  std::vector<double> shapes_;  // of each test context's truth
};

// With the versions of the metrics that apply to it.
TaskId identify(const Plugin& dataset, const Task& task);

}  // namespace headbench::scoring
