#pragma once

#include "harness/model/cell.hpp"
#include "harness/statistics/estimate.hpp"

namespace headbench::analysis {

using statistics::Estimate;

// A head on one dataset, with a cell for each seed.
struct Entry {
  std::string head;
  std::vector<Cell> cells;

  bool is_truth() const { return head == truth_head; }
  // The first failed cell. One is enough to leave a head without scores: it may have been the
  // worst.
  const Cell* failed_cell() const;
  // Why its scores cannot be trusted, or nothing.
  std::string unranked() const;

  // The mean over seeds, with an error that covers contexts and seeds. NaN if a cell lacks it.
  Estimate estimate(const Measure& measure) const;
  // None where it lacks the metric.
  Goal goal(const std::string& metric) const;
  Cost mean_cost() const;

  const Recipe& recipe() const { return cells[0].recipe; }
  const std::string& label() const { return cells[0].key.label; }
  // The resolved value of one of its options, or nothing.
  std::string option(const std::string& name) const;
};

// a minus b. Overall scores are paired on their shared contexts; the others have no blocks to pair.
Estimate difference(const Entry& a, const Entry& b, const Measure& measure);

// Of overall scores, with the error from the contexts alone.
Estimate difference_on_contexts(const Entry& a, const Entry& b, const std::string& metric);

}  // namespace headbench::analysis
