// Each head's ranking metric over the nights, with the gate's alarms.
#include <fmt/format.h>

#include "reports/figures/figures.hpp"

namespace headbench::reports {
namespace {

constexpr size_t most_nights = 60;

// Without a script if no night has a score.
Panel history_panel(const gate::History& history, const Ink& ink) {
  Points line, intervals, regressions;
  Range range{HUGE_VAL, -HUGE_VAL};
  Plot plot("runs before its latest", history.metric);
  const double first = 1 - static_cast<double>(history.points.size());
  for (double night = first - 1; const gate::HistoryPoint& point : history.points) {
    ++night;
    const double value = point.estimate.value;
    if (point.starts_task || std::isnan(value)) line.emplace_back();
    if (std::isnan(value)) {
      plot.set(fmt::format("label '' at first {}, graph 0.95 point pointtype 2 front", night));
      continue;
    }
    const double reach = std::isfinite(point.estimate.std_error) ? point.estimate.half_width() : 0;
    line.push_back({night, value});
    intervals.push_back({night, value, reach});
    if (is_alarm(point.verdict)) regressions.push_back({night, value});
    range.include(value - reach);
    range.include(value + reach);
  }
  if (intervals.empty()) return {};
  plot.set_sparse_range('x', {std::min(first, -2.0) - 0.5, 0.5});
  plot.set_sparse_range('y', range.padded(0.15));
  plot.add(line, ink.style("lines"));
  plot.add(intervals, ink.style("yerrorbars pointtype 7 pointsize 0.4"));
  plot.add(regressions, black.style("points pointtype 6 pointsize 1.3"));
  return {history.head +
              (history.points.back().verdict == gate::Verdict::regression ? " (regressed)" : ""),
          plot.script()};
}

}  // namespace

Figure history_figure(const FigureData& data) {
  const Leaderboard& leaderboard = data.leaderboard;
  Figure figure{"history", leaderboard.ranking_metric + " over the runs",
                "Mean and 95% interval. A ring marks an alarm, and a cross a failure.",
                "The line breaks where the task changed. Each head has its own scale."};
  figure.is_history = true;
  for (const Entry& entry : leaderboard.entries) {
    if (entry.is_truth()) continue;
    gate::History history = gate::read_history(data.results, leaderboard.dataset, entry.head,
                                               leaderboard.ranking_metric);
    if (history.points.size() > most_nights)
      history.points.erase(history.points.begin(), history.points.end() - most_nights);
    if (history.points.size() < 2) continue;
    const Panel panel = history_panel(history, data.ink_of(entry));
    if (!panel.script.empty()) figure.panels.push_back(panel);
  }
  return figure;
}

}  // namespace headbench::reports
