// The test behind every verdict: is a rival worse than a leader? The hypothesis is that it is as
// good, steadiness included, so its own noise cannot protect it.
#pragma once

#include <vector>

#include "harness/statistics/estimate.hpp"

namespace headbench::statistics {

// All values are turned so that more is worse.
struct Contest {
  double gap;  // the rival's mean less the leader's

  std::vector<double> blocks;  // of that difference; empty where the two cannot be paired
  size_t dof;                  // of errors from the contexts
  double leader_error;         // of the leader's own mean, from the contexts

  std::vector<double> runs;  // the rival's score in each of its runs
  size_t leader_runs;
  Scatter leader_scatter;  // between runs
};

// Two-sided, and NaN where the contexts give no error. Two things keep it from rising when any of
// the rival's scores does. The rival is also tested with its worst losses forgiven, since if it is
// worse without them it is worse with them. And its noise counts only up to a multiple of the
// leader's.
double p_value_of(const Contest& contest);

}  // namespace headbench::statistics
