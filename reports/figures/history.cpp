// Each head's ranking metric over the nights, with the gate's alarms.
#include <fmt/format.h>

#include "reports/figures/figures.hpp"

namespace headbench::reports {
namespace {

constexpr size_t most_nights = 60;

// A trial is named by its time, of which the minute will do, unless it has been renamed.
std::string night_name(const gate::HistoryPoint& point) {
  const bool is_time = point.label.size() == 24 && point.label.ends_with('Z');
  return point.verdict == gate::Verdict::trial && is_time ? point.label.substr(5, 11) : point.label;
}

Plot history_panel(const std::string& title, const std::string& metric,
                   std::span<const gate::HistoryPoint> points, Ink ink) {
  Points line, alarms, failures;
  Words names;
  std::vector<size_t> foremost{points.size() - 1};
  for (size_t i = 0; i < points.size(); ++i) {
    const gate::HistoryPoint& point = points[i];
    const auto night = static_cast<double>(i);
    const double value = point.diverges ? NAN : point.estimate.value,
                 reach = point.estimate.half_width();
    names.push_back(night_name(point));
    if (point.starts_task) line.emplace_back();
    line.push_back({night, value, value - reach, value + reach});
    if (std::isnan(value)) {
      failures.push_back({night});
    } else if (is_alarm(point.verdict)) {
      alarms.push_back({night, value});
    }
    if (i > 0 && is_alarm(point.verdict) && !is_alarm(points[i - 1].verdict)) foremost.push_back(i);
  }
  const gate::Verdict last = points.back().verdict;
  return {is_alarm(last) ? fmt::format("{} ({})", title, name_of(last)) : title,
          named_axis("", names, foremost),
          fitted_axis(metric, line),
          {{"score", Marks::joined_points, {ink.colour}, line},
           {"alarm", Marks::rings, black, alarms},
           {"no sound score", Marks::crosses, black, failures}}};
}

}  // namespace

Figure history_figure(const store::Store& store, const FigureData& data,
                      std::span<const Night> nights, const Words& alarmed) {
  const Leaderboard& board = data.leaderboard;
  Figure figure{figure_name(board.title, "history"), "Over the nights",
                "Mean and 95% interval. A ring marks an alarm, and a cross a night without a sound "
                "score. The line breaks where the task changed, and each head has its own scale.",
                Figure::Shape::wide};
  Words heads = alarmed;
  const auto add = [&](const std::string& head) {
    if (head != truth_head && std::ranges::count(heads, head) == 0) heads.push_back(head);
  };
  for (const Subject& subject : data.subjects) add(subject.entry->head);
  for (const Placing& entry : board.entries) {
    if (entry.failed_cell()) add(entry.head);
  }
  heads.resize(std::min(heads.size(), 2 * most_heads));
  const auto is_left_out = [&](const Entry& entry) {
    return !entry.is_truth() && std::ranges::count(heads, entry.head) == 0;
  };
  if (const auto others = std::ranges::count_if(board.entries, is_left_out); others > 0)
    figure.caption += fmt::format(" {} more heads are not shown; see headbench history.", others);
  for (const std::string& head : heads) {
    gate::History history =
        gate::read_history(store, nights, board.dataset, head, board.ranking_metric);
    const auto night = std::ranges::find(nights.rbegin(), nights.rend(), false, &Night::is_trial);
    if (std::ranges::count(alarmed, head) > 0 &&
        std::ranges::count(history.points, night->label, &gate::HistoryPoint::label) == 0)
      history.points.push_back({.label = night->label, .verdict = gate::Verdict::vanished});
    if (history.points.size() < 2) continue;
    const auto subject =
        std::ranges::find(data.subjects, head, [](const Subject& one) { return one.entry->head; });
    figure.panels.push_back(
        history_panel(data.view.names.of(head).text, data.view.names.of(history.metric).text,
                      std::span(history.points).last(std::min(history.points.size(), most_nights)),
                      subject == data.subjects.end() ? grey : subject->ink));
  }
  return figure;
}

}  // namespace headbench::reports
