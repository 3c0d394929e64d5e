#pragma once

#include "harness/model/cell.hpp"
#include "harness/statistics/estimate.hpp"

namespace headbench::analysis {

using statistics::Estimate;

// A head on one dataset, with a cell for each seed and data seed.
struct Entry {
  std::string head;
  std::vector<Cell> cells;
  std::string lack = {};  // what it would need to be ranked beside the others, if anything

  bool is_truth() const { return head == truth_head; }
  // The first failed cell. One is enough to leave a head without scores: it may have been the
  // worst.
  const Cell* failed_cell() const;
  // Why its scores cannot be trusted, or nothing.
  std::string unranked() const;
  bool diverges() const;

  std::set<uint64_t> data_seeds() const;
  size_t seed_count() const;

  // The mean of its runs, with an error that covers contexts, seeds and any data seeds. NaN if a
  // cell lacks the score.
  Estimate estimate(const Measure& measure) const;
  // The same with the error from the contexts alone.
  Estimate on_contexts(const Measure& measure) const;
  // Its independent scores: each data seed's mean or, with a single data seed, each seed's.
  std::vector<double> runs(const Measure& measure) const;
  // Of the overall score. Empty if a cell has none.
  std::vector<double> blocks(const std::string& metric) const;

  // None where it lacks the metric.
  Goal goal(const std::string& metric) const;
  Cost mean_cost() const;

  const Recipe& recipe() const { return cells[0].recipe; }
  const Cell& newest_cell() const { return *std::ranges::max_element(cells, {}, &Cell::finished); }
  const std::string& label() const { return newest_cell().key.label; }
  size_t dof() const { return cells[0].scores().dof; }
  // The resolved value of one of its options, or nothing.
  std::string option(const std::string& name) const;
};

// Whether draws far outside the data and the truth are more than the thin end of a heavy tail.
bool diverges(const Cell& cell);

// a minus b. Overall scores are paired on their shared contexts; the others have no blocks to pair.
Estimate difference(const Entry& a, const Entry& b, const Measure& measure);

// Likewise, block by block. Empty if they cannot be paired.
std::vector<double> block_differences(const Entry& a, const Entry& b, const Measure& measure);

}  // namespace headbench::analysis
