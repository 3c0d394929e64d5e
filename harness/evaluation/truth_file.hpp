#pragma once

#include "harness/common/descriptor.hpp"
#include "harness/metrics/scorer.hpp"

namespace headbench::evaluation {

// Every context's truth, made once and read for each head. It lives in a nameless temporary file,
// so that memory does not grow with the contexts. Safe on several threads.
class TruthFile {
 public:
  struct Shape {
    size_t contexts, values, summaries;

    size_t record_bytes() const { return values * sizeof(float) + summaries * sizeof(double); }

    // Throws InputError if the file would be past the limit or the free space.
    void check_room() const;
  };

  explicit TruthFile(const Shape& shape);

  void write(size_t context, const metrics::Truth& truth) const;
  metrics::Truth read(size_t context) const;

 private:
  Shape shape_;
  Descriptor file_;
};

}  // namespace headbench::evaluation
