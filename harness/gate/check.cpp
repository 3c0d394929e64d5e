#include "harness/gate/check.hpp"

#include "harness/common/errors.hpp"

namespace headbench::gate {
namespace {

// How far back the gate begins. Older nights count only if they were accepted.
constexpr size_t replayed_nights = 31;

using Pair = std::pair<std::string, std::string>;

std::map<Pair, size_t> cell_counts(const store::Store& store, const std::string& label) {
  std::map<Pair, size_t> counts;
  for (const CellKey& key : store.keys_under(label)) ++counts[{key.dataset, key.head}];
  return counts;
}

void judge_pair(CheckedPair& pair, const store::Store& store, std::span<const Night> nights,
                const Check& check) {
  const std::vector<std::string> metrics = metrics_to_read(check.settings);
  const Track track = read_track(store, pair.dataset, pair.head, nights, replayed_nights, metrics);
  Gate gate(check.settings);
  const Entry* last_quiet = nullptr;
  for (const auto& [entry, is_accepted, pairs] : std::span(track).first(track.size() - 1)) {
    if (!is_alarm(gate.advance(entry, is_accepted, pairs).verdict())) last_quiet = &entry;
  }
  const auto& [night, is_accepted, pairs] = track.back();
  if (check.baseline.empty()) {
    pair.judgement = gate.advance(night, is_accepted, pairs);
    if (last_quiet) pair.changes = changes_between(*last_quiet, night);
    return;
  }
  const auto found = store.pair_nights(pair.dataset, pair.head, {check.baseline}, metrics);
  const Entry baseline{pair.head, found.empty() ? std::vector<Cell>{} : found[0]};
  pair.judgement = gate.compare(baseline, night, is_accepted, pairs);
  if (!found.empty()) pair.changes = changes_between(baseline, night);
}

// The last night before the candidate that stored a head's cell.
std::string night_before(std::span<const Night> nights) {
  for (size_t i = nights.size() - 1; i-- > 0;) {
    if (nights[i].pairs > 0) return nights[i].label;
  }
  throw NothingToCompare(fmt::format(
      "nothing to compare: no night before '{}' has results; check again after the next",
      nights.back().label));
}

}  // namespace

bool Check::has_alarm() const {
  return std::ranges::any_of(pairs,
                             [](const auto& pair) { return is_alarm(pair.judgement.verdict()); });
}

bool Check::compared_any() const {
  return std::ranges::any_of(pairs, [](const auto& pair) { return pair.judgement.was_compared; });
}

Check check_night(const store::Store& store, std::span<const Night> nights,
                  const std::string& baseline, const GateSettings& settings) {
  Check check{nights.back().label, baseline, settings};
  const std::string earlier = baseline.empty() ? night_before(nights) : baseline;
  std::map<Pair, size_t> expected = cell_counts(store, earlier);
  std::map<Pair, size_t> present = cell_counts(store, check.candidate);
  std::map<Pair, size_t> unfinished;
  for (const CellKey& key : store.missing(check.candidate)) ++unfinished[{key.dataset, key.head}];
  expected.insert(present.begin(), present.end());
  expected.insert(unfinished.begin(), unfinished.end());

  for (const auto& [key, cells] : expected) {
    if (key.second == truth_head) continue;
    CheckedPair& pair = check.pairs.emplace_back(CheckedPair{key.first, key.second});
    if (present.contains(key)) judge_pair(pair, store, nights, check);
    std::vector<Observation>& seen = pair.judgement.observations;
    if (unfinished.contains(key)) {
      seen.push_back(
          {Verdict::vanished, fmt::format("{} planned cell(s) never finished", unfinished[key])});
    } else if (present[key] < cells) {
      seen.push_back({Verdict::vanished,
                      fmt::format("{} cell(s), and {} had {}", present[key], earlier, cells)});
    }
    std::ranges::stable_sort(seen, {}, &Observation::verdict);
  }
  std::ranges::stable_sort(check.pairs, {},
                           [](const auto& pair) { return pair.judgement.verdict(); });
  return check;
}

std::string sentence(const Observation& observation) {
  const Shift& shift = observation.shift;
  std::string text = name_of(observation.verdict);
  if (!shift.metric.empty()) {
    text += fmt::format(" in {}: {:.4g}, not {:.4g}", shift.metric, shift.after, shift.before);
  }
  return observation.remark.empty() ? text : text + " (" + observation.remark + ")";
}

History read_history(const store::Store& store, const std::string& dataset, const std::string& head,
                     const std::string& metric, size_t last_nights) {
  const std::vector<Night> nights = store.nights();
  if (nights.empty()) return {dataset, head, metric};
  GateSettings shown = nights.back().gate;
  shown.metrics.insert(shown.metrics.end(),
                       {metric, ranking_metric_of(true), ranking_metric_of(false)});
  const Track track = read_track(store, dataset, head, nights, last_nights, metrics_to_read(shown));

  const bool has_truth = std::ranges::any_of(track, [](const TrackedNight& night) {
    return night.entry.cells[0].task && night.entry.cells[0].task->has_truth();
  });
  History history{dataset, head, metric.empty() ? ranking_metric_of(has_truth) : metric};
  Gate gate(nights.back().gate);
  const Entry* previous = nullptr;
  for (const auto& [entry, is_accepted, pairs] : track) {
    const Observation gravest = gate.advance(entry, is_accepted, pairs).observations.front();
    const Cell& cell = entry.cells[0];
    HistoryPoint point{cell.key.label, entry.estimate({history.metric}), entry.cells.size(),
                       gravest.verdict, gravest.remark};
    if (point.remark.empty() && point.verdict != Verdict::unchanged) {
      point.remark = gravest.shift.metric;
    }
    if (previous) point.changes = changes_between(*previous, entry);
    point.starts_task = !previous || previous->cells[0].task != cell.task;
    history.points.push_back(std::move(point));
    previous = &entry;
  }
  return history;
}

}  // namespace headbench::gate
