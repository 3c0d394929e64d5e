// What one head's night on one task is judged against.
#pragma once

#include "harness/analysis/entry.hpp"
#include "harness/gate/judgement.hpp"
#include "harness/model/night.hpp"

namespace headbench::gate {

using analysis::Entry;

// The chance of any false finding in a night, shared evenly among its tests.
inline constexpr double false_alarm_rate = 0.003;

const char* loss_of_quantiles(const Entry& entry);

// The metrics that a gate with these settings needs in its cells.
std::vector<std::string> metrics_to_read(const GateSettings& settings, bool has_quantiles);

// The entries have scores, and must outlive it. `pairs` is how many the whole night has.
class Baseline {
 public:
  explicit Baseline(GateSettings settings) : settings_(std::move(settings)) {}

  // Judges the next night against the last sound ones and the last accepted one, and takes it in
  // if it is either.
  Judgement advance(const Entry& night, bool is_accepted, size_t pairs);

  // Against this night alone; those so far only tell the noise of seeds.
  Judgement compare(const Entry& earlier, const Entry& night, size_t pairs) const;

  bool is_empty() const { return sound_.empty(); }

 private:
  Observation judge_metric(const Entry& earlier, const Entry& night, const std::string& metric,
                           double tests) const;
  void remember(const Entry& night, bool starts_afresh);

  GateSettings settings_;
  std::vector<const Entry*> sound_;  // the last few nights without an alarm
  Entry reference_;                  // their cells since the last change
  const Entry* pinned_ = nullptr;
  std::set<std::string> regressed_;  // the metrics that are not mended yet
};

}  // namespace headbench::gate
