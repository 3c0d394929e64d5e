// The one comparison of two heads. Groups, bold, diagnoses, `compare` and the gate all ask it.
#pragma once

#include "harness/analysis/entry.hpp"

namespace headbench::analysis {

// What a comparison is held to.
struct Standard {
  double level;                  // the p-value that a verdict needs
  const Entry* truth = nullptr;  // none on real data
  // Between a sound head's runs, where earlier ones tell more of it than the better head's own.
  std::optional<statistics::Scatter> usual_scatter = {};
};

struct Comparison {
  enum class Outcome {
    untested,  // the data gives no error
    level,     // as far as the data can tell
    first_better,
    second_better,
    differ,  // clearly, but neither is clearly nearer to a goal
    incomparable
  };

  Outcome outcome = Outcome::untested;
  double p_value = NAN;  // none where the verdict needed no test
};

// How far the entry is from the metric's goal. NaN if it has no score, or nothing is best.
double badness(const Entry& entry, const Measure& measure, const Entry* truth);

// For the metrics that may rank a leaderboard, over all contexts and steps.
bool can_rank_by(const Measure& measure);

Comparison compare(const Entry& first, const Entry& second, const Measure& measure,
                   const Standard& standard);

// The same test, of whether the entry's score lies above or below the reference's.
double p_value_of_gap(const Entry& entry, const Entry& reference, const Measure& measure);

}  // namespace headbench::analysis
