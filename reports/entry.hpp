#pragma once

#include "harness/statistics/estimate.hpp"
#include "harness/store/cell.hpp"

namespace headbench::reports {

// A head on one dataset, with a cell for each seed.
struct Entry {
  std::string head;
  std::vector<store::Cell> cells;
  size_t rank = 0;   // from 1; 0 for the truth, and for a head that failed or is unranked
  size_t group = 0;  // from 1; shared by the heads that cannot be told from the first of them

  bool is_truth() const { return head == store::truth_head; }

  // The first failed cell. One is enough to leave a head without scores: it may have been the
  // worst.
  const store::Cell* failure() const;

  // Why its scores cannot be trusted, or nothing.
  std::string unranked() const;

  // The mean over seeds, with an error that covers contexts and seeds. NaN if a cell lacks it.
  statistics::Estimate estimate(const std::string& metric, const std::string& slice = "all",
                                size_t step = 0) const;
};

// a minus b over the whole horizon, paired on their shared contexts.
statistics::Estimate difference(const Entry& a, const Entry& b, const std::string& metric);

// The same, with the error from the contexts alone.
statistics::Estimate difference_on_contexts(const Entry& a, const Entry& b,
                                            const std::string& metric);

// What the errors of these entries cover, as a sentence.
std::string seeds_note(const std::vector<const Entry*>& entries);

}  // namespace headbench::reports
