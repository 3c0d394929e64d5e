// Heads that are the truth itself but for one planted fault, scored as `run` would score them.
#pragma once

#include "harness/analysis/leaderboard.hpp"
#include "harness/scoring/task_scorer.hpp"
#include "harness/worker/parent/loaded_task.hpp"

namespace headbench::testing {

enum class Fault {
  none,
  gaussian,
  narrow,
  shifted,
  mode_dropped,
  tails_clipped,
  steps_shuffled,
  context_ignored,
  stratified
};

struct Planted {
  Fault fault;
  const char* description;
  const char* metric;  // the one that is meant to find it
  const char* words;   // of the right diagnosis
};

// All but stratified draws, which get no diagnosis but are left unranked.
inline constexpr Planted planted_faults[] = {
    {Fault::gaussian, "moment-matched Gaussian", "share_barrier", "in barrier"},
    {Fault::narrow, "10% too narrow", "spread_ratio", "too narrow"},
    {Fault::shifted, "shifted by 0.1 deviations", "bias", "shifted up"},
    {Fault::mode_dropped, "a mode dropped", "missed_mass", "misses"},
    {Fault::tails_clipped, "tails clipped at 2%", "upper_tail", "too light"},
    {Fault::steps_shuffled, "steps shuffled between paths", "excess_variogram", "dependence"},
    {Fault::context_ignored, "context ignored", "mse", "too little of the context"},
};

// What is done to sound draws, in training deviations.
struct Harm {
  double shift = 0;
  double width = 1;          // about each step's mean
  double swing = 0;          // a shift that is up in one context and down in the next
  double wild_value = 0;     // takes the place of the first draw from step 2 on,
  size_t wild_contexts = 0;  // in this many contexts

  void apply(Draws& draws, const Chunk& chunk) const;
};

// As `run` would store it.
Cell cell_of(const std::string& head, int64_t seed, const Task& task, Scores scores);

analysis::Leaderboard leaderboard_of(std::vector<Cell> cells);

// A simulator with its truth, in this process.
class Trial {
 public:
  // `dataset` is a SPEC with the path of a .so.
  Trial(const std::string& dataset, const Sizes& sizes);

  analysis::Entry score(Fault fault);
  analysis::Entry truth_row();
  // A head's name and seed fix its draws before the harm.
  Cell cell(const std::string& head, int64_t seed, const Harm& harm = {});
  // One for each harm, at seeds from 0.
  std::vector<Cell> cells(const std::string& head, const std::vector<Harm>& harms);

 private:
  Draws draw(Fault fault, const Chunk& chunk, size_t draws, uint64_t seed);
  analysis::Entry score_as(const std::string& head, Fault fault, uint64_t seed);

  worker::LoadedTask loaded_;
  const Task& task_ = *loaded_.task;
  Sampler simulator_;
  scoring::TaskScorer scorer_{task_};
};

// Real series, each split into a fifth for training, a fifth for validation, and the test.
Dataset dataset_of(const std::vector<std::vector<double>>& series);

// A head on real data that forecasts a normal law: at the last value times `memory`, in the data's
// units, and with this deviation.
Cell normal_forecast(const std::string& head, const Task& task, double memory, double deviation,
                     const Harm& harm = {});

// Counts over seeded repeats, each with fresh contexts, truth and draws.
struct ErrorRates {
  size_t diagnosed = 0;                // the unharmed truth, against the truth row
  size_t diagnosed_without_truth = 0;  // the same, as on real data
  size_t unranked = 0;
  std::map<std::string, size_t> covered;  // by a 95% interval, for each quantity of known value
};

// With `is_ar`, for x' = 0.8 x + 0.6 z, scores have closed forms too.
ErrorRates error_rates(const std::string& dataset, bool is_ar, Sizes sizes, size_t repeats);

}  // namespace headbench::testing
