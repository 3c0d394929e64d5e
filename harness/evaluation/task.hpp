// A dataset cut into windows and scaled: all that heads are given and are scored against.
#pragma once

#include <span>

#include "harness/evaluation/run_options.hpp"
#include "harness/evaluation/windows.hpp"
#include "harness/host/protocol.hpp"

namespace headbench::evaluation {

// From training rows alone.
struct Scaling {
  std::vector<host::Scale> columns;
  double naive_error;  // the mean absolute change over a season, or over a step without one
};

// The windows of one split that are scored.
struct ContextSet {
  std::vector<uint64_t> starts;
  std::vector<uint32_t> scalings;  // each window's
  size_t available = 0;            // windows in the split, of which `starts` are an even choice
  size_t dof = 0;                  // of standard errors

  size_t count() const { return starts.size(); }
};

// A run of contexts from a set.
struct Chunk {
  const ContextSet& set;
  size_t first, count;
};

// In a forecast, the test contexts are the last of each series, and have no futures.
enum class Purpose { benchmark, forecast };

class Task {
 public:
  // Throws InputError if a split has no window.
  Task(const std::string& name, host::Dataset dataset, const Sizes& sizes,
       Purpose purpose = Purpose::benchmark);

  const host::Dataset& dataset() const { return dataset_; }
  const Sizes& sizes() const { return sizes_; }
  const ContextSet& test() const { return test_; }
  const ContextSet& validation() const { return validation_; }
  size_t windows_with_gaps() const { return windows_with_gaps_; }

  const Scaling& scaling(const ContextSet& set, size_t context) const {
    return scalings_[set.scalings[context]];
  }

  // Training and validation windows, on a table from which the test period is wiped.
  host::Fit training(uint64_t seed) const;

  host::Contexts<double> raw_contexts(const Chunk& chunk) const;
  host::Contexts<float> scaled_contexts(const Chunk& chunk) const;
  std::vector<float> scaled_future(const ContextSet& set, size_t context) const;

  uint64_t hash_of_rows() const;

 private:
  ContextSet choose_contexts(Split split) const;
  void fit_scalings();
  template <class Value>
  host::Contexts<Value> gather(const Chunk& chunk, const auto& convert) const;

  host::Dataset dataset_;
  Sizes sizes_;
  Purpose purpose_;
  std::vector<Scaling> scalings_;
  std::vector<uint32_t> series_scalings_;
  ContextSet validation_, test_;
  size_t windows_with_gaps_ = 0;
};

}  // namespace headbench::evaluation
