#include "harness/gate/gate.hpp"

#include <utility>

#include <fmt/ranges.h>

#include "harness/store/fields.hpp"

namespace headbench::gate {
namespace {

using enum Verdict;

constexpr size_t remembered_nights = 10;

// Why the night has no scores to trust, or nothing.
std::string fault_of(const Entry& night) {
  if (const Cell* cell = night.failed_cell())
    return fmt::format("{}: {}", cell->failure()->status(), cell->failure()->message);
  return night.unranked().empty() ? "" : "unranked: " + night.unranked();
}

bool is_on_task_of(const Entry& entry, const Entry& other) {
  return std::ranges::all_of(entry.cells,
                             [&](const Cell& cell) { return cell.task == other.cells[0].task; });
}

// Why two nights cannot be compared, or nothing.
std::string obstacle(const Entry& baseline, const Entry& night) {
  if (baseline.cells.empty()) return "no earlier night has its scores";
  if (!fault_of(baseline).empty()) return "it failed in the baseline";
  if (!is_on_task_of(night, night)) return "its seeds ran on different tasks";
  if (is_on_task_of(baseline, night)) return "";
  return "the task changed: " + store::differences(night.cells[0].task, baseline.cells[0].task);
}

Judgement failure_after(const Entry* previous, const Entry& night) {
  const bool is_known = previous && !fault_of(*previous).empty();
  return {{{is_known ? still_failing : new_failure, fault_of(night)}}};
}

Judgement concluded(Judgement judgement, bool is_accepted) {
  for (Observation& observation : judgement.observations) {
    if (is_accepted && is_alarm(observation.verdict)) observation.verdict = accepted;
  }
  std::ranges::stable_sort(judgement.observations, {}, &Observation::verdict);
  return judgement;
}

}  // namespace

const char* name_of(Verdict verdict) {
  constexpr std::array names{"regression", "new failure",  "still failing",
                             "vanished",   "not compared", "slower",
                             "accepted",   "improvement",  "unchanged"};
  return names.at(static_cast<size_t>(verdict));
}

std::vector<std::string> metrics_to_read(const GateSettings& settings) {
  std::set<std::string> metrics;
  for (const std::string& metric : settings.metrics) metrics.insert({metric, scale_metric(metric)});
  return {metrics.begin(), metrics.end()};
}

std::string changes_between(const Entry& before, const Entry& after) {
  const Cell &then = before.cells[0], &now = after.cells[0];
  Words changes;
  if (now.recipe != then.recipe) changes.push_back(store::differences(now.recipe, then.recipe));
  if (now.origin.platform != then.origin.platform)
    changes.push_back(store::differences(now.origin.platform, then.origin.platform));
  return fmt::to_string(fmt::join(changes, "; "));
}

Judgement Gate::judge(const Entry& baseline, const Entry& night, size_t comparisons) const {
  if (const std::string reason = obstacle(baseline, night); !reason.empty()) {
    return {{{not_compared, reason}}};
  }
  std::vector<const Entry*> earlier = sound_;
  std::erase_if(earlier, [&](const Entry* other) { return !is_on_task_of(*other, night); });
  std::vector<std::string> metrics = settings_.metrics;
  std::erase_if(metrics, [&](const std::string& metric) {
    const auto has_it = [&](const Cell& cell) { return cell.scores().metric(metric) != nullptr; };
    return !std::ranges::all_of(baseline.cells, has_it) ||
           !std::ranges::all_of(night.cells, has_it);
  });
  if (metrics.empty()) return {{{not_compared, "it has none of the chosen metrics"}}};

  Judgement judgement;
  for (const std::string& metric : metrics) {
    const Shift shift = measure_shift(baseline, night, earlier, metric);
    const auto tests = static_cast<double>(comparisons * metrics.size());
    Observation seen{unchanged, "", shift, std::min(1.0, tests * shift.worsening.p_value())};
    if (seen.p_value < false_alarm_rate &&
        !(std::abs(shift.worsening.value) < settings_.min_effect * shift.scale)) {
      seen.verdict = shift.worsening.value > 0 ? regression : improvement;
    } else if (std::isnan(shift.worsening.std_error)) {
      seen = {not_compared, "too few seeds or contexts to know its noise", shift};
    } else if (shift.is_erratic) {
      seen = {not_compared, "its seeds disagree far more than on earlier nights", shift};
    }
    judgement.was_compared |= seen.verdict != not_compared;
    judgement.observations.push_back(seen);
  }
  if (const std::string times = slowdown(baseline, night); !times.empty()) {
    judgement.observations.push_back({slower, times});
  }
  return judgement;
}

Judgement Gate::compare(const Entry& baseline, const Entry& night, bool is_accepted,
                        size_t pairs) const {
  const bool has_failed = !fault_of(night).empty();
  return concluded(has_failed ? failure_after(&baseline, night) : judge(baseline, night, pairs),
                   is_accepted);
}

Judgement Gate::advance(const Entry& night, bool is_accepted, size_t pairs) {
  const Entry* previous = std::exchange(previous_, &night);
  if (!fault_of(night).empty()) return concluded(failure_after(previous, night), is_accepted);

  const size_t comparisons = pinned_ ? 2 * pairs : pairs;
  Judgement judgement = judge(reference_, night, comparisons);
  const auto has = [&](Verdict verdict) {
    return std::ranges::count(judgement.observations, verdict, &Observation::verdict) > 0;
  };
  const bool is_erratic = std::ranges::any_of(
      judgement.observations, [](const Observation& seen) { return seen.shift.is_erratic; });
  // A bad night stays out of the reference, so that its alarm lasts until it is mended or accepted.
  const bool is_sound = !has(regression) && !is_erratic;
  const bool starts_afresh =
      is_accepted || has(improvement) || !obstacle(reference_, night).empty();

  if (pinned_ && !has(regression)) {
    for (Observation& seen : judge(*pinned_, night, comparisons).observations) {
      if (seen.verdict == regression) {
        seen.remark = "drift since " + pinned_->label();
        judgement.observations.push_back(seen);
      }
    }
  }
  if (is_accepted) pinned_ = &night;
  if (is_accepted || is_sound) remember(night, starts_afresh);
  return concluded(std::move(judgement), is_accepted);
}

void Gate::remember(const Entry& night, bool starts_afresh) {
  if (starts_afresh) reference_ = {night.head};
  reference_.cells.insert(reference_.cells.end(), night.cells.begin(), night.cells.end());
  sound_.push_back(&night);
  if (sound_.size() <= remembered_nights) return;
  const std::string& oldest = sound_.front()->label();
  std::erase_if(reference_.cells, [&](const Cell& cell) { return cell.key.label == oldest; });
  sound_.erase(sound_.begin());
}

Track read_track(const store::Store& store, const std::string& dataset, const std::string& head,
                 std::span<const Night> nights, size_t count,
                 const std::vector<std::string>& metrics) {
  const std::vector<std::string> accepted = store.accepted_labels(dataset, head);
  std::vector<std::string> labels;
  std::map<std::string, size_t> pairs;
  for (size_t left = nights.size(); const Night& night : nights) {
    if (left-- > count) {
      if (std::ranges::count(accepted, night.label) == 0) continue;
      labels.clear();
    }
    labels.push_back(night.label);
    pairs[night.label] = std::max<size_t>(night.pairs, 1);
  }
  Track track;
  for (std::vector<Cell>& cells : store.pair_nights(dataset, head, labels, metrics)) {
    const std::string label = cells[0].key.label;
    track.push_back(
        {{head, std::move(cells)}, std::ranges::count(accepted, label) > 0, pairs.at(label)});
  }
  return track;
}

}  // namespace headbench::gate
