#pragma once

#include "harness/analysis/entry.hpp"
#include "harness/store/store.hpp"

namespace headbench::gate {

struct TrackedNight {
  analysis::Entry entry;
  bool is_accepted;
  size_t pairs;  // of the whole night
};

// The nights that ran one pair, oldest first.
using Track = std::vector<TrackedNight>;

// Among the last `count` of `nights`, and the last accepted one before those.
Track read_track(const store::Store& store, const std::string& dataset, const std::string& head,
                 std::span<const Night> nights, size_t count,
                 const std::vector<std::string>& metrics);

}  // namespace headbench::gate
