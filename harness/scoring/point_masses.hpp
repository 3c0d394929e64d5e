// At a point mass a log density is a log probability, or has no bound, and compares with nothing.
#pragma once

#include "harness/task/task.hpp"

namespace headbench::scoring {

// Looks for one in the first step of a head's draws, and in the values observed there.
class PointMasses {
 public:
  void add(const Task& task, const Chunk& chunk, const Draws& draws);

  // "its draws have" or "the data has", or nothing.
  std::string owner() const;

 private:
  double tied_draws_ = 0;  // the share on one value, summed over contexts
  std::vector<double> observed_;
};

}  // namespace headbench::scoring
