// Which of a split's windows are scored, and how far their scores are independent.
#pragma once

#include "harness/model/cell_inputs.hpp"
#include "harness/task/windows.hpp"

namespace headbench {

struct ContextSet {
  Split split = Split::test;
  std::vector<uint64_t> starts;
  std::vector<uint32_t> series, scalings;  // each window's
  std::vector<double> naive_errors;        // each window's scale for mase and sql
  std::vector<std::vector<bool>> slices;   // for each of the dataset's, which windows are in it
  size_t available = 0;                    // windows in the split, of which `starts` are a choice
  bool is_spread = false;       // and not simply complete, evenly spaced and in order of time
  size_t dof = 0;               // of standard errors
  bool is_of_one_time = false;  // so that those cover the choice of series alone

  size_t count() const { return starts.size(); }
};

// All but their scales and slices. Neighbours in the set are those whose scores may go together.
ContextSet choose_contexts(const Dataset& dataset, const Sizes& sizes, Split split,
                           bool may_spread);

}  // namespace headbench
