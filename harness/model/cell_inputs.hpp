// A cell is one head, trained with one seed and scored on one dataset at one data seed, under one
// label. These say which cell it is, and are all known before it runs.
#pragma once

#include <optional>

#include "harness/model/dataset.hpp"

namespace headbench {

// The head that is fresh draws from the simulator.
inline constexpr const char* truth_head = "truth";

struct CellKey {
  std::string label, dataset, head;
  int64_t seed = 0;
  uint64_t data_seed = 0;

  bool is_truth() const { return head == truth_head; }
  // For messages: "seed 2", or "seed 2 at data seed 1".
  std::string seeds(bool among_data_seeds = false) const {
    return "seed " + std::to_string(seed) +
           (data_seed == 0 && !among_data_seeds ? ""
                                                : " at data seed " + std::to_string(data_seed));
  }
  auto operator<=>(const CellKey&) const = default;
};

struct Sizes {
  WindowSize window{32, 16};
  size_t contexts = 1000;
  size_t samples = 100;
  size_t truth_samples = 1000;
  uint64_t data_seed = 0;
  // Whether contexts may be spread over dates and series, and may lack values; in a TaskId, whether
  // they do either. An export in format 1 was made without.
  bool spreads_contexts = true;

  bool operator==(const Sizes&) const = default;
};

// Resolved values, by option.
using OptionValues = std::map<std::string, std::string>;

// All that decides whether two cells may be compared.
struct TaskId {
  std::string plugin;
  uint32_t data_version = 0;
  OptionValues options;                // without files, which count by their rows wherever they lie
  std::string rows_hash, inputs_hash;  // the second of the plugin's further inputs, if any
  Sizes sizes{.spreads_contexts =
                  false};  // without the gap, and without truth_samples on real data
  // Only those past the first, so that a new metric does not cut a history in two.
  std::map<std::string, int> metric_versions;
  bool is_panel = false;  // of real series, some of which have a scale for sql

  bool has_truth() const { return sizes.truth_samples > 0; }
  // In the data's units, a panel's largest series would decide.
  const char* ranking_metric() const {
    return has_truth() ? "excess_crps" : is_panel ? "sql" : "crps";
  }
  // Whether both may stand on one leaderboard: they are the same, or one simulator's at two data
  // seeds.
  bool pools_with(TaskId other) const {
    if (has_truth() && other.sizes.data_seed != sizes.data_seed) {
      other.sizes.data_seed = sizes.data_seed;
      other.rows_hash = rows_hash;
    }
    return *this == other;
  }
  bool operator==(const TaskId&) const = default;
};

// What a head is made from. The truth's is empty, and forecasts made elsewhere have only their hash
// and any levels of quantiles.
struct Recipe {
  std::string plugin, plugin_hash;
  OptionValues options;     // with a file's hash in place of its path
  std::string inputs_hash;  // of the plugin's further inputs, if any
  std::string draws_hash, quantiles;

  // Draws made elsewhere differ from cell to cell, and are one head all the same.
  bool is_same_head(const Recipe& other) const {
    return *this == other ||
           (!draws_hash.empty() && !other.draws_hash.empty() && quantiles == other.quantiles);
  }
  bool operator==(const Recipe&) const = default;
};

struct CellInputs {
  CellKey key;
  std::optional<TaskId> task;  // none if the dataset could not be loaded
  Recipe recipe;
  std::string sweep;

  bool operator==(const CellInputs&) const = default;
};

}  // namespace headbench
