// What was read from a dataset, and how it is split.
#pragma once

#include "harness/model/dataset.hpp"

namespace headbench {

struct SplitOverview {
  std::string name;
  std::string first, last;  // times; empty where the dataset has none
  size_t rows = 0, windows = 0;
  size_t left_out = 0;  // windows with a missing value
};

struct Overview {
  size_t values = 0, missing = 0;
  size_t gaps = 0;  // runs of missing values
  double mean = 0;
  std::vector<size_t> missing_covariates;
  std::vector<SplitOverview> splits;
};

Overview overview_of(const Dataset& dataset, WindowSize size);

}  // namespace headbench
