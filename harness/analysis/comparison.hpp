// Heads against each other, and against the truth.
#pragma once

#include "harness/analysis/entry.hpp"

namespace headbench::analysis {

// How far the entry is from the metric's goal. NaN if it has no score, or nothing is best.
double badness(const Entry& entry, const Measure& measure, const Entry* truth);

struct Question {
  const Entry& first;
  const Entry& second;
  const Measure& measure;
};

struct Comparison {
  enum class Outcome {
    untested,  // the data gives no error
    level,
    first_better,
    second_better,
    differ  // clearly, but neither is clearly nearer to a goal
  };

  Estimate difference;  // first minus second
  double p_value;       // of the difference, corrected
  Outcome outcome;

  bool has_winner() const {
    return outcome == Outcome::first_better || outcome == Outcome::second_better;
  }
};

// The one test of which head is better, for groups, bold and `compare`. The questions share one
// chance of a false finding. `truth` is null on real data.
std::vector<Comparison> compare(std::span<const Question> questions, const Entry* truth);

struct Finding {
  std::string metric;
  std::string text;  // follows the head's name: "puts 13.0% in barrier, the truth 6.6%"
};

// Says in words how a head is wrong: paired against the truth row or, where `truth` is null,
// against each metric's target. A perfect head gets any finding at most 5% of the time. Likely
// causes come before their symptoms.
std::vector<Finding> diagnose(const Entry& head, const Entry* truth);

}  // namespace headbench::analysis
