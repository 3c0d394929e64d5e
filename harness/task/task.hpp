// A dataset cut into windows and scaled: all that heads are given and are scored against.
#pragma once

#include <functional>
#include <memory>
#include <mutex>

#include "harness/model/plugin.hpp"
#include "harness/task/contexts.hpp"
#include "harness/task/scaling.hpp"

namespace headbench {

inline constexpr size_t max_dataset_values = 100'000'000;

// Where `asked` has a context, horizon or contexts of 0, the dataset's default or else the host's.
// Throws InputError for sizes whose product is past a limit.
Sizes sizes_for(const PluginFile& dataset, Sizes asked);

// For each of the dataset's covariates, whether the head sees it. Throws InputError if the head's
// options name one that is not there.
std::vector<bool> covariates_seen(const Plugin& head, const Dataset& dataset);

// A run of contexts from a set.
struct Chunk {
  const ContextSet& set;
  size_t first, count;

  double share_before() const {
    return static_cast<double>(first) / static_cast<double>(set.count());
  }
};

// The whole set, in runs whose values take a few megabytes.
std::vector<Chunk> chunks_of(const ContextSet& set, size_t values_per_context);

// Any source of draws.
using Sampler = std::function<Draws(const Chunk&, size_t draws, uint64_t seed)>;

// In a forecast, the test contexts are the last of each series, and have no futures.
enum class Purpose { benchmark, forecast };

class Task {
 public:
  // Throws InputError if a split has no window, or if float32 cannot hold a value beside the
  // others.
  Task(const std::string& name, Dataset dataset, const Sizes& sizes,
       Purpose purpose = Purpose::benchmark);

  const Dataset& dataset() const { return dataset_; }
  const Sizes& sizes() const { return sizes_; }
  const ContextSet& test() const { return test_; }
  const ContextSet& validation() const { return validation_; }
  size_t windows_with_gaps() const { return windows_with_gaps_; }
  uint64_t hash_of_rows() const;

  void set_test_slices(std::vector<std::vector<bool>> members) {
    test_.slices = std::move(members);
  }

  // Made when first asked for, and then shared by all cells.
  std::shared_ptr<const Training> training() const;

  const Scaling& scaling(const ContextSet& set, size_t context) const {
    return scalings_[set.scalings[context]];
  }
  Contexts<double> raw_contexts(const Chunk& chunk) const;
  Contexts<float> scaled_contexts(const Chunk& chunk) const;
  std::vector<float> scaled_future(const ContextSet& set, size_t context) const;

 private:
  void fit_scalings(const std::string& name);
  ContextSet contexts_of(Split split, bool may_spread) const;
  Training make_training() const;
  template <class Value>
  Contexts<Value> gather(const Chunk& chunk) const;

  Dataset dataset_;
  Sizes sizes_;
  Purpose purpose_;
  std::vector<Scaling> scalings_;
  std::vector<uint32_t> series_scalings_;
  ContextSet validation_, test_;
  size_t windows_with_gaps_ = 0;
  mutable std::once_flag training_made_;
  mutable std::shared_ptr<const Training> training_;
};

}  // namespace headbench
