// Says in words how a head's forecasts are wrong.
#pragma once

#include "harness/analysis/entry.hpp"

namespace headbench::analysis {

struct Finding {
  std::string metric;
  std::string text;  // follows the head's name: "puts 13.0% in barrier, the truth 6.6%"
};

// Paired against the truth row or, where `truth` is null, against each metric's target. A perfect
// head gets any finding at most 5% of the time. Likely causes come before their symptoms.
std::vector<Finding> diagnose(const Entry& head, const Entry* truth);

}  // namespace headbench::analysis
