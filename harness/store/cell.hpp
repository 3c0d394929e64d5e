// A cell is one head, trained with one seed and scored on one dataset, under one label.
#pragma once

#include <cmath>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "harness/store/examples.hpp"

namespace headbench::store {

// The head that is fresh draws from the simulator.
inline constexpr const char* truth_head = "truth";

using Properties = std::map<std::string, std::string>;

struct Score {
  std::string slice;
  size_t step;       // 0 for the whole horizon
  double value;      // always finite
  double std_error;  // NaN where there is none
};

struct MetricScores {
  std::string name;
  int version = 1;
  std::string goal;  // lower, truth, target or none
  double target = 0;
  std::vector<Score> scores;
  // Of all contexts over the whole horizon:
  std::vector<double> blocks;
  std::vector<double> terms;  // the means that the value is made of, if more than one

  const Score* find(const std::string& slice = "all", size_t step = 0) const;
};

struct Cell {
  std::string label, dataset, head;
  int64_t seed = 0;

  std::string fingerprint;  // of `task`; cells that differ in it are never compared
  Properties task;
  Properties recipe;       // the head's plugin, files and options
  Properties environment;  // what ran it
  std::string sweep;

  std::string status, message;
  std::string unranked;  // why its scores cannot be trusted, if so
  Properties facts;      // what the head said of itself
  double fit_seconds = 0, sample_seconds = 0;
  int64_t peak_bytes = 0;
  size_t dof = 0;                 // of standard errors from its blocks
  double validation_score = NAN;  // of a sweep's variant, on the ranking metric
  std::vector<MetricScores> metrics;
  Examples examples;  // written with the cell, but read only by Store::examples

  bool is_ok() const { return status == "ok"; }
  const MetricScores* find(const std::string& metric) const;
};

// Such as "horizon 16, not 8; samples 100, not 50", for `these` against `others`.
std::string differences(const Properties& these, const Properties& others);

}  // namespace headbench::store
