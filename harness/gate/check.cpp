#include "harness/gate/check.hpp"

#include <fmt/format.h>

#include "harness/gate/gate.hpp"

namespace headbench::gate {
namespace {

// Ends with the candidate, and has no other trial.
std::vector<Night> nights_up_to(const store::Store& store, const std::string& candidate) {
  std::vector<Night> nights = store.nights();
  nights.erase(std::ranges::find(nights, candidate, &Night::label) + 1, nights.end());
  std::erase_if(nights,
                [&](const Night& night) { return night.is_trial && night.label != candidate; });
  return nights;
}

struct Contents {
  std::set<Pair> pairs;
  std::set<std::pair<std::string, std::string>> tasks;  // dataset and fingerprint

  bool shares_a_task_with(const Contents& other) const {
    return std::ranges::any_of(tasks, [&](const auto& task) { return other.tasks.contains(task); });
  }
};

// Each pair of the nights like the candidate, with the last of them that had it. A night that
// shares no task with the candidate is of another suite, or at other sizes.
std::map<Pair, std::string> usual_pairs(const store::Store& store, const std::string& candidate,
                                        std::map<std::string, Contents>& contents) {
  std::map<Pair, std::string> last_held;
  std::map<std::string, Words> accepted;
  for (const Night& night : nights_up_to(store, candidate)) {
    const Contents& held = contents[night.label];
    if (night.label == candidate || !held.shares_a_task_with(contents[candidate])) continue;
    std::erase_if(last_held, [&](const auto& pair) {
      return std::ranges::count(accepted[pair.first.second], night.label) > 0;
    });
    for (const Pair& pair : held.pairs) {
      last_held[pair] = night.label;
      if (!accepted.contains(pair.second))
        accepted[pair.second] = store.accepted_labels(pair.second);
    }
  }
  return last_held;
}

void judge_pair(CheckedPair& pair, const store::Store& store, std::span<const Night> nights,
                const Check& check) {
  const auto read = [&](std::span<const Night> wanted) {
    return read_track(store, pair.dataset, pair.head, wanted, check.settings);
  };
  const std::vector<TrackedNight> tonight = read(nights.last(1));
  if (tonight.empty()) return;
  const TrackedNight& night = tonight[0];
  const std::vector<TrackedNight> track = read(nights.first(nights.size() - 1));
  Gate gate(check.settings);
  for (const TrackedNight& earlier : track) {
    if (!is_alarm(gate.advance(earlier).verdict())) {
      pair.since.clear();
    } else if (pair.since.empty()) {
      pair.since = earlier.entry.label();
    }
  }

  const std::vector<TrackedNight> named = read(std::array{Night{check.baseline}});
  const TrackedNight* before = check.baseline.empty() ? gate.last_quiet(night)
                               : named.empty()        ? nullptr
                                                      : named.data();
  pair.judgement = check.baseline.empty() ? gate.advance(night) : gate.compare(before, night);
  if (before) pair.changes = changes_between(before->entry, night.entry);
}

}  // namespace

std::map<Pair, std::string> expected_pairs(const store::Store& store, const std::string& candidate,
                                           const std::string& baseline) {
  std::map<std::string, Contents> contents;
  for (const auto& [label, dataset, head, fingerprint] : store.holdings()) {
    contents[label].pairs.emplace(dataset, head);
    contents[label].tasks.emplace(dataset, fingerprint);
  }
  std::map<Pair, std::string> lacks;
  if (baseline.empty()) {
    lacks = usual_pairs(store, candidate, contents);
  } else {
    for (const Pair& pair : contents[baseline].pairs) lacks[pair] = baseline;
  }
  for (auto& [pair, text] : lacks) text = fmt::format("it is missing, and {} had it", text);
  for (const Pair& pair : contents[candidate].pairs) lacks[pair] = "";

  std::map<Pair, size_t> unfinished;
  for (const CellKey& key : store.missing(candidate)) {
    if (!key.is_truth()) ++unfinished[{key.dataset, key.head}];
  }
  for (const auto& [pair, count] : unfinished)
    lacks[pair] = fmt::format("{} planned cell(s) never finished", count);
  return lacks;
}

bool Check::has_alarm() const {
  return std::ranges::any_of(pairs,
                             [](const auto& pair) { return is_alarm(pair.judgement.verdict()); });
}

bool Check::settled_any() const {
  return std::ranges::any_of(pairs, [](const CheckedPair& pair) {
    return pair.judgement.was_compared || pair.judgement.has(Verdict::accepted);
  });
}

bool Check::passes() const {
  return settled_any() && std::ranges::all_of(pairs, [](const CheckedPair& pair) {
           return pair.judgement.verdict() > Verdict::not_compared;
         });
}

Check check_night(const store::Store& store, const std::string& candidate,
                  const std::string& baseline, const GateSettings& settings) {
  Check check{candidate, baseline, settings};
  const std::vector<Night> nights = nights_up_to(store, candidate);
  for (const auto& [key, lack] : expected_pairs(store, candidate, baseline)) {
    CheckedPair& pair = check.pairs.emplace_back(CheckedPair{key.first, key.second});
    judge_pair(pair, store, nights, check);
    std::vector<Observation>& seen = pair.judgement.observations;
    if (!lack.empty()) {
      const bool is_accepted = std::ranges::count(store.accepted_labels(pair.head), candidate) > 0;
      seen.push_back({is_accepted ? Verdict::accepted : Verdict::vanished, lack});
    }
    // Another run has replaced its cells meanwhile.
    if (seen.empty()) seen.push_back({Verdict::not_compared, "its cells are gone"});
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

}  // namespace headbench::gate
