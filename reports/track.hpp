#pragma once

#include "harness/store/store.hpp"
#include "reports/entry.hpp"

namespace headbench::reports {

struct TrackedNight {
  Entry entry;
  bool is_accepted;
  size_t pairs;  // of the whole night
};

// The nights that ran one pair, oldest first.
using Track = std::vector<TrackedNight>;

// Among the last `count` of `nights`, and the last accepted one before those.
Track read_track(const store::Store& store, const std::string& dataset, const std::string& head,
                 std::span<const store::Night> nights, size_t count,
                 const std::vector<std::string>& metrics);

}  // namespace headbench::reports
