// The regression gate, which follows one head on one dataset from night to night.
#pragma once

#include <deque>

#include "harness/gate/baseline.hpp"
#include "harness/store/store.hpp"

namespace headbench::gate {

// One pair on one night.
struct TrackedNight {
  TrackedNight(std::vector<Cell> cells, const Night& night, bool accepted);

  // Data seeds stay the same from night to night, as contexts do, so the gate judges each seed's
  // mean over them.
  const Entry& by_seed() const { return means.cells.empty() ? entry : means; }

  Entry entry, means;
  std::vector<std::optional<TaskId>> tasks;  // of its data seeds
  std::optional<Observation> fault;          // that leaves it without scores to compare
  size_t pairs;                              // of the whole night
  bool is_accepted, is_trial;
};

// The nights among these that ran the pair, oldest first.
std::vector<TrackedNight> read_track(const store::Store& store, const std::string& dataset,
                                     const std::string& head, std::span<const Night> nights,
                                     const GateSettings& settings);

// What differs in the head's plugin and options and in what ran it, such as "option levels 10, not
// 50".
std::string changes_between(const Entry& before, const Entry& after);

// Each task has a baseline of its own, so a run at other sizes neither ends nor enters another's.
// The nights must outlive the gate.
class Gate {
 public:
  explicit Gate(GateSettings settings) : settings_(std::move(settings)) {}

  Judgement advance(const TrackedNight& night);

  // Against this night alone, which is null if it did not run the pair.
  Judgement compare(const TrackedNight* baseline, const TrackedNight& night);

  // The last night on the same tasks that raised no alarm, or null.
  const TrackedNight* last_quiet(const TrackedNight& night) { return record_of(night).last_quiet; }

 private:
  struct Record {
    std::vector<std::optional<TaskId>> tasks;
    Baseline baseline;
    const TrackedNight* previous = nullptr;
    const TrackedNight* last_quiet = nullptr;
    std::optional<Verdict> accepted_fault = {};  // until a night is without it
  };

  Record& record_of(const TrackedNight& night);

  GateSettings settings_;
  std::deque<Record> records_;
  const TrackedNight* last_scored_ = nullptr;
};

}  // namespace headbench::gate
