// Rank histograms: where the observed value fell among the draws.
#include "reports/figures/figures.hpp"

namespace headbench::reports {
namespace {

// Each bin's middle in percent, and its height against a flat histogram; averaged over seeds.
Points bars_of(const Entry& entry) {
  Points bars;
  for (const Cell& cell : entry.cells) {
    const MetricScores* metric = cell.scores().metric("calibration_error");
    if (!metric) return {};
    const auto bins = static_cast<double>(metric->terms.size());
    bars.resize(metric->terms.size(), {0, 0, 90 / bins});
    for (size_t bin = 0; bin < bars.size(); ++bin) {
      bars[bin][0] = 100 * (static_cast<double>(bin) + 0.5) / bins;
      bars[bin][1] += metric->terms[bin] * bins / static_cast<double>(entry.cells.size());
    }
  }
  return bars;
}

}  // namespace

Figure rank_figure(const FigureData& data) {
  Figure figure{
      "ranks", "Rank histograms",
      "Where observed values fell among the draws, over all contexts and steps.",
      "Flat is calibrated. A U is too narrow, a hump too wide, and a slope is biased. Bars "
      "that reach the top are cut."};
  for (const Subject& subject : data.subjects) {
    const Points bars = bars_of(subject.entry);
    if (bars.empty()) continue;
    Plot plot("percentile of the draws", "observed / expected");
    plot.set_range('x', {0, 100});
    plot.set_range('y', {0, 2});
    plot.set("ytics 0.5");
    plot.add(bars,
             (subject.entry.is_truth() ? grey : subject.ink).style("boxes fillstyle solid 0.7"));
    plot.add({{0, 1}, {100, 1}}, black.style("lines dashtype 2"));
    figure.panels.push_back({subject.entry.head, plot.script()});
  }
  return figure;
}

}  // namespace headbench::reports
