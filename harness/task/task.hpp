// A dataset cut into windows and scaled: all that heads are given and are scored against.
#pragma once

#include <functional>
#include <memory>
#include <mutex>

#include "harness/task/contexts.hpp"
#include "harness/task/missing.hpp"
#include "harness/task/scaling.hpp"
#include "harness/task/sizes.hpp"

namespace headbench {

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
  // others. A forecast from a saved model gives its `known` scalings, and needs no such windows.
  Task(const std::string& name, Dataset dataset, const Sizes& sizes,
       Purpose purpose = Purpose::benchmark, const KnownScalings* known = nullptr);

  const Dataset& dataset() const { return dataset_; }
  const Sizes& sizes() const { return sizes_; }
  const ContextSet& test() const { return test_; }
  const ContextSet& validation() const { return validation_; }
  size_t windows_with_gaps() const { return windows_with_gaps_; }
  uint64_t hash_of_rows() const { return hash_of_rows_; }
  // Of all that `training` gives a head, whichever contexts are scored.
  uint64_t hash_of_training(Missing missing) const;
  KnownScalings known_scalings() const;
  // What does not keep the scale that the saved model knows, each with the reason.
  const std::vector<std::string>& rescaled() const { return rescaled_; }
  // Whether heads train at last on the validation part too.
  bool trains_on_all() const {
    return purpose_ == Purpose::forecast || dataset_.calendar.windows > 0;
  }

  void set_test_slices(std::vector<std::vector<bool>> members) {
    test_.slices = std::move(members);
  }

  // Made when first asked for, and then shared by all cells.
  std::shared_ptr<const Training> training(Missing missing = Missing::kept) const;

  const Scaling& scaling(const ContextSet& set, size_t context) const {
    return scalings_[set.scalings[context]];
  }
  Contexts<double> raw_contexts(const Chunk& chunk) const;
  Contexts<float> scaled_contexts(const Chunk& chunk, Missing missing = Missing::kept) const;
  // NaN where a value is missing.
  std::vector<float> scaled_future(const ContextSet& set, size_t context) const;

 private:
  void require_windows(const std::string& name);
  void fit_scalings(const std::string& name, const KnownScalings* known);
  ContextSet contexts_of(Split split, bool may_spread) const;
  Training make_training(Missing missing) const;
  template <class Value>
  Contexts<Value> gather(const Chunk& chunk) const;

  uint64_t hash_of_rows_;
  Dataset dataset_;
  Sizes sizes_;
  Purpose purpose_;
  std::vector<Scaling> scalings_;
  std::vector<uint32_t> series_scalings_;
  ContextSet validation_, test_;
  size_t windows_with_gaps_ = 0;
  std::vector<std::string> rescaled_;
  // By Missing.
  mutable std::array<std::once_flag, 2> training_made_;
  mutable std::array<std::shared_ptr<const Training>, 2> trainings_;
};

}  // namespace headbench
