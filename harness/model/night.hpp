// A night is all that is stored under a label that the user chose. A pair is one head on one
// dataset.
#pragma once

#include <string>
#include <vector>

namespace headbench {

// What `check` looks at. A suite chooses it, and its nights keep it.
struct GateSettings {
  std::vector<std::string> metrics{"crps", "excess_crps", "spread_ratio", "coverage_90"};
  double min_effect = 0.01;
};

struct Night {
  std::string label;
  GateSettings gate;
  size_t pairs = 0;       // without the truth's
  bool is_trial = false;  // run without a label, and so no night to the gate
};

}  // namespace headbench
