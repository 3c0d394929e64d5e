#include "harness/gate/history.hpp"

#include "harness/gate/gate.hpp"

namespace headbench::gate {

History read_history(const store::Store& store, std::span<const Night> nights,
                     const std::string& dataset, const std::string& head,
                     const std::string& metric) {
  GateSettings settings;
  for (const Night& night : nights) {
    if (!night.is_trial) settings = night.gate;
  }
  GateSettings shown = settings;
  shown.metrics.insert(shown.metrics.end(), {metric.empty() ? "sql" : metric, "excess_crps"});
  const std::vector<TrackedNight> track = read_track(store, dataset, head, nights, shown);

  History history{dataset, head, "crps"};
  for (const TrackedNight& night : track) {
    if (night.tasks[0]) history.metric = night.tasks[0]->ranking_metric();
    if (!night.entry.recipe().quantiles.empty()) history.metric = loss_of_quantiles(night.entry);
  }
  if (!metric.empty()) history.metric = metric;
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
