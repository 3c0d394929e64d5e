#include "harness/gate/history.hpp"

#include "harness/gate/track.hpp"

namespace headbench::gate {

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
