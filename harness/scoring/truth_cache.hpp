#pragma once

#include "harness/common/descriptor.hpp"
#include "harness/metrics/scorer.hpp"
#include "harness/model/cell_inputs.hpp"

namespace headbench::scoring {

// Throws InputError if the truth at these sizes would be past the limit or the free space.
void check_room_for_truth(const Sizes& sizes);

// Every context's truth, made once and read for each head. It lives in a nameless temporary file,
// so that memory does not grow with the contexts. Safe on several threads.
class TruthCache {
 public:
  // Of one context's.
  TruthCache(size_t values, size_t summaries);

  void write(size_t context, const metrics::Truth& truth) const;
  metrics::Truth read(size_t context) const;

 private:
  size_t values_, summaries_;
  Descriptor file_;
};

}  // namespace headbench::scoring
