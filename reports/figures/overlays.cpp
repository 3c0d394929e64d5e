// Figures in which heads share their axes: error by step, and fidelity against cost.
#include <fmt/format.h>

#include "reports/figures/figures.hpp"

namespace headbench::reports {
namespace {

using Trace = std::pair<const Subject*, Points>;

// A column over more than a decade is best seen on a logarithmic axis.
void choose_scale(Plot& plot, char axis, const std::vector<Trace>& traces) {
  Range range{HUGE_VAL, -HUGE_VAL};
  for (const auto& [subject, points] : traces) {
    for (const std::vector<double>& point : points) range.include(point[axis == 'x' ? 0 : 1]);
  }
  if (range.low > 0 && range.high > 10 * range.low) {
    plot.set(fmt::format("logscale {}", axis));
    // Only powers of ten are numbered, and a scale needs two numbers.
    const double second_power = std::pow(10, std::ceil(std::log10(range.low)) + 1);
    plot.set_range(axis, {range.low / 1.6, std::max(range.high * 1.6, second_power)});
  } else if (axis == 'x') {
    plot.set_sparse_range(axis, range.padded(0.1));
  }
}

// A panel for each round of colours, with the other heads behind in grey.
std::vector<Panel> overlay(const Plot& axes, const std::vector<Trace>& traces,
                           const std::string& marks) {
  std::set<size_t> rounds;
  for (const auto& [subject, points] : traces) {
    if (!subject->entry.is_truth()) rounds.insert(subject->ink.round);
  }
  std::vector<Panel> panels;
  for (const size_t round : rounds) {
    Plot plot = axes;
    plot.set("grid ytics linetype 1 linecolor rgb '#eceef1'");
    for (const bool in_front : {false, true}) {
      for (const auto& [subject, points] : traces) {
        if (in_front != (subject->entry.is_truth() || subject->ink.round == round)) continue;
        const Ink& ink = in_front ? subject->ink : grey;
        plot.add(points,
                 ink.style(fmt::format("{} pointtype {} pointsize {}", marks, ink.point_type,
                                       !in_front            ? 0.3
                                       : points.size() > 32 ? 0.2
                                       : points.size() > 1  ? 0.45
                                                            : 0.8)),
                 in_front ? subject->entry.head : "");
      }
    }
    panels.push_back({"", plot.script(), plot.key_lines()});
  }
  return panels;
}

std::string grey_note(const std::vector<Panel>& panels) {
  return panels.size() > 1 ? " Heads of the other panels are grey." : "";
}

}  // namespace

Figure step_figure(const FigureData& data, const std::string& slice) {
  // Unlike excess_crps, these are well clear of their noise at a single step.
  const std::string metric = data.truth() ? "wasserstein" : "crps";
  const size_t horizon = data.example(0).future.size();
  std::vector<Trace> traces;
  for (const Subject& subject : data.subjects) {
    Points points;
    for (size_t step = 1; step <= horizon; ++step) {
      const double value = subject.entry.estimate({metric, slice, step}).value;
      if (std::isfinite(value)) points.push_back({static_cast<double>(step), value});
    }
    if (points.size() > 1) traces.emplace_back(&subject, points);
  }
  Plot axes("step", metric);
  axes.set_range('x', {0.5, static_cast<double>(horizon) + 0.5});
  if (horizon < 8) axes.set("xtics 1");
  choose_scale(axes, 'y', traces);
  const std::vector<Panel> panels = overlay(axes, traces, "linespoints linewidth 1.3");
  return {
      "steps", "Error by step",
      fmt::format("{} at each step, on {}. Lower is better.{}", metric,
                  slice == all_contexts ? "all contexts" : "the slice " + slice, grey_note(panels)),
      data.truth()
          ? "The truth's own distance comes from the number of draws; no head can expect less."
          : "",
      panels};
}

Figure cost_figure(const FigureData& data) {
  const std::string& metric = data.leaderboard.ranking_metric;
  std::vector<Trace> traces;
  for (const Subject& head : data.heads()) {
    const double seconds = head.entry.mean_cost().seconds();
    // Draws that were made elsewhere come with no cost, which does not make them free.
    if (seconds == 0 || head.entry.rank == 0) continue;
    const Estimate score = head.entry.estimate({metric});
    const double reach = std::isfinite(score.half_width()) ? score.half_width() : 0;
    traces.emplace_back(&head, Points{{seconds, score.value, reach}});
  }
  Plot axes("processor seconds to fit and sample", metric);
  choose_scale(axes, 'x', traces);
  choose_scale(axes, 'y', traces);
  const std::vector<Panel> panels = overlay(axes, traces, "yerrorbars");
  return {
      "cost", "Fidelity against cost",
      fmt::format("{} with its 95% interval. Lower left is better.{}", metric, grey_note(panels)),
      "Ranked heads whose cost is known.", panels};
}

}  // namespace headbench::reports
