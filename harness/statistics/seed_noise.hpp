#pragma once

#include <cstddef>
#include <cstdint>
#include <set>
#include <vector>

namespace headbench::statistics {

using SeedScore = std::pair<int64_t, double>;

// The variance of a score between training seeds, pooled over groups that may differ in their mean.
class SeedNoise {
 public:
  // A seed that repeats its score tells nothing new, so it counts only in its first group.
  void add_group(const std::vector<SeedScore>& scores);

  double dof() const { return dof_; }
  double variance() const { return dof_ > 0 ? squares_ / dof_ : 0; }
  size_t distinct_scores() const { return seen_.size(); }

 private:
  std::set<SeedScore> seen_;
  double squares_ = 0, dof_ = 0;
};

}  // namespace headbench::statistics
