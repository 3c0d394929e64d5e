#include "harness/gate/history.hpp"

#include "harness/gate/gate.hpp"

namespace headbench::gate {

History read_history(const store::Store& store, const std::string& dataset, const std::string& head,
                     const std::string& metric) {
  const std::vector<Night> nights = store.nights();
  GateSettings settings;
  for (const Night& night : nights) {
    if (!night.is_trial) settings = night.gate;
  }
  GateSettings shown = settings;
  shown.metrics.insert(shown.metrics.end(), {metric, ranking_metric_of(true)});
  const std::vector<TrackedNight> track = read_track(store, dataset, head, nights, shown);

  const bool has_truth = std::ranges::any_of(track, [](const TrackedNight& night) {
    return night.tasks[0] && night.tasks[0]->has_truth();
  });
  History history{dataset, head, metric.empty() ? ranking_metric_of(has_truth) : metric};
  Gate gate(settings);
  const TrackedNight *previous = nullptr, *previous_night = nullptr;
  for (const TrackedNight& night : track) {
    const Entry& entry = night.entry;
    HistoryPoint& point = history.points.emplace_back(HistoryPoint{
        entry.label(), entry.estimate({history.metric}), entry.seed_count(), entry.diverges()});
    point.starts_task = !previous || previous->tasks != night.tasks;
    if (previous_night) point.changes = changes_between(previous_night->entry, entry);
    previous = &night;
    if (night.is_trial) continue;
    const Observation gravest = gate.advance(night).gravest();
    point.verdict = gravest.verdict;
    if (point.verdict != Verdict::unchanged)
      point.remark = gravest.remark.empty() ? gravest.shift.metric : gravest.remark;
    previous_night = &night;
  }
  return history;
}

}  // namespace headbench::gate
