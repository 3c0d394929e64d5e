#include "reports/history.hpp"

#include <algorithm>

#include "reports/track.hpp"

namespace headbench::reports {
namespace {

std::string ranking_metric(const Track& track) {
  const bool has_truth = std::ranges::any_of(
      track, [](const TrackedNight& night) { return night.entry.cells[0].find("excess_crps"); });
  return has_truth ? "excess_crps" : "crps";
}

}  // namespace

History read_history(const store::Store& store, const std::string& dataset, const std::string& head,
                     const std::string& metric, size_t last_nights) {
  const std::vector<store::Night> nights = store.nights();
  if (nights.empty()) return {dataset, head, metric};
  store::GateSettings shown = nights.back().gate;
  shown.metrics.push_back(metric.empty() ? "excess_crps" : metric);
  const Track track = read_track(store, dataset, head, nights, last_nights, metrics_to_read(shown));

  History history{dataset, head, metric.empty() ? ranking_metric(track) : metric};
  Gate gate(nights.back().gate);
  const Entry* previous = nullptr;
  for (const auto& [entry, is_accepted, pairs] : track) {
    const Observation gravest = gate.advance(entry, is_accepted, pairs).observations.front();
    const store::Cell& cell = entry.cells[0];
    HistoryPoint point{cell.label, entry.estimate(history.metric), entry.cells.size(),
                       gravest.verdict, gravest.remark};
    if (point.remark.empty() && point.verdict != Verdict::unchanged) {
      point.remark = gravest.shift.metric;
    }
    if (previous) point.changes = changes_between(*previous, entry);
    point.starts_task = !previous || previous->cells[0].fingerprint != cell.fingerprint;
    history.points.push_back(std::move(point));
    previous = &entry;
  }
  return history;
}

Table history_table(const History& history) {
  using Kind = Column::Kind;
  Table table{history.dataset, history.head + " over the nights"};
  table.columns = {{.name = "dataset", .is_detail = true},
                   {"label", Kind::key},
                   {.name = history.metric, .kind = Kind::estimate, .shows_error = true},
                   {"seeds", Kind::number},
                   {"verdict"},
                   {.name = "remark", .is_detail = true},
                   {.name = "changes", .is_detail = true}};
  const HistoryPoint* previous = nullptr;
  for (const HistoryPoint& point : history.points) {
    const bool is_quiet = point.verdict == Verdict::unchanged || !previous;
    table.rows.push_back({{history.dataset},
                          {point.label},
                          {"", point.estimate.value, point.estimate.std_error},
                          {.value = static_cast<double>(point.seeds)},
                          {is_quiet && !is_alarm(point.verdict) ? "" : name_of(point.verdict)},
                          {point.remark},
                          {point.changes}});
    if (!is_quiet && point.verdict != previous->verdict) {
      table.notes.push_back(point.label + ": " + name_of(point.verdict) + " (" + point.remark +
                            "). Changed that night: " +
                            (point.changes.empty() ? "nothing on record" : point.changes) + ".");
    }
    previous = &point;
  }
  return table;
}

}  // namespace headbench::reports
