// Says in words how a head is wrong. A finding must be significant, and large enough to matter.
#pragma once

#include "harness/analysis/entry.hpp"

namespace headbench::analysis {

// The share of the truth's crps within which a head is as good as the truth.
inline constexpr double truth_margin = 0.001;

struct Finding {
  std::string metric;  // empty if it is of the head as a whole
  std::string text;    // follows the head's name: "puts 13.0% in barrier, the truth 6.6%"
};

// Faults of shape, the largest first: against the truth row or, where `truth` is null, against each
// metric's target. A perfect head gets any at most 5% of the time.
std::vector<Finding> diagnose(const Entry& head, const Entry* truth);

// Each of these gives the words that follow the head's name, or nothing.
std::string divergence_of(const Entry& head);
std::string instability_of(const Entry& head, const Measure& measure, const Entry* truth);
// Why the data does not show that the head lies within the margin, and what would settle it.
std::string doubt_of_likeness(const Entry& head, const Entry& truth);

}  // namespace headbench::analysis
