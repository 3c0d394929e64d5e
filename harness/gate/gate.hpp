// The regression gate, which follows one head on one dataset from night to night.
#pragma once

#include "harness/gate/shift.hpp"
#include "harness/store/store.hpp"

namespace headbench::gate {

// The chance of any false finding in a night, shared evenly among its tests.
inline constexpr double false_alarm_rate = 0.002;

enum class Verdict {
  regression,
  new_failure,
  still_failing,
  vanished,
  not_compared,
  slower,
  accepted,
  improvement,
  unchanged
};

const char* name_of(Verdict verdict);

constexpr bool is_alarm(Verdict verdict) {
  return verdict == Verdict::regression || verdict == Verdict::new_failure;
}

struct Observation {
  Verdict verdict;
  std::string remark = {};
  Shift shift = {};
  double p_value = NAN;  // corrected over the night
};

struct Judgement {
  std::vector<Observation> observations;  // the gravest first; never empty
  bool was_compared = false;

  Verdict verdict() const { return observations.front().verdict; }
};

// The metrics that a gate with these settings needs in its cells.
std::vector<std::string> metrics_to_read(const GateSettings& settings);

// What differs in the head's plugin and options and in what ran it, such as "option levels 10, not
// 50".
std::string changes_between(const Entry& before, const Entry& after);

class Gate {
 public:
  explicit Gate(GateSettings settings) : settings_(std::move(settings)) {}

  // Judges the next night against the last sound ones, and against the last accepted one. `pairs`
  // is how many the whole night has. The entry must outlive the gate.
  Judgement advance(const Entry& night, bool is_accepted, size_t pairs);

  // Against this baseline alone; the nights so far only tell the noise of seeds.
  Judgement compare(const Entry& baseline, const Entry& night, bool is_accepted,
                    size_t pairs) const;

 private:
  Judgement judge(const Entry& baseline, const Entry& night, size_t comparisons) const;
  void remember(const Entry& night, bool starts_afresh);

  GateSettings settings_;
  std::vector<const Entry*> sound_;  // the last few nights without an alarm
  Entry reference_;                  // their cells since the last change
  const Entry* pinned_ = nullptr;
  const Entry* previous_ = nullptr;
};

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
