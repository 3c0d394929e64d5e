// Which cells a run has to compute.
#pragma once

#include <memory>

#include "harness/evaluation/benchmark.hpp"

namespace headbench::evaluation {

struct PlannedCell {
  store::Cell cell;              // all but its results
  const host::Configured* head;  // null for the truth
};

struct DatasetPlan {
  std::string name;
  std::unique_ptr<Benchmark> benchmark;
  std::optional<host::PluginFailure> failure;  // of the dataset, which fails all its cells
  std::vector<PlannedCell> cells;
};

// The UTC time, to the millisecond so that two runs never share it by accident.
std::string default_label();

// Throws InputError for a name that no head may have.
void check_head_name(const std::string& name);

// What all of a dataset's cells share, at the first seed.
PlannedCell blank_cell(const DatasetPlan& plan, const RunOptions& options);

// A cell for each head and seed, and for the truth.
void plan_cells(DatasetPlan& plan, const std::vector<host::Configured>& heads,
                const RunOptions& options);

std::vector<store::CellKey> keys_of(const std::vector<DatasetPlan>& plans);

// So that a long fit, which makes poor use of many threads, is not left to run alone at the end.
void put_longest_first(std::vector<PlannedCell>& cells);

// Drops the cells of the other shards.
void keep_shard(std::vector<DatasetPlan>& plans, const Shard& shard);

// Drops the cells that `stored`, under the same label, has finished. Throws InputError if their
// inputs have changed since.
void skip_finished(DatasetPlan& plan, const std::vector<store::Cell>& stored);

}  // namespace headbench::evaluation
