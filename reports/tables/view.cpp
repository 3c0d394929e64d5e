#include <charconv>

#include "harness/analysis/filter.hpp"
#include "harness/common/errors.hpp"
#include "reports/tables/tables.hpp"

namespace headbench::reports {
namespace {

NamedMeasure parse_measure(const std::string& name, const View& view) {
  NamedMeasure measure{{name.substr(0, name.find('@')), view.slice, view.step}, name};
  for (size_t at = name.find('@'); at != name.npos;) {
    const size_t next = name.find('@', at + 1);
    const std::string part = name.substr(at + 1, next - at - 1);
    const char* end = part.data() + part.size();
    size_t step = 0;
    if (const auto read = std::from_chars(part.data(), end, step);
        read.ptr == end && read.ec == std::errc()) {
      measure.step = step;
    } else {
      measure.slice = part;
    }
    at = next;
  }
  return measure;
}

std::vector<std::string> headline_metrics(const Leaderboard& leaderboard) {
  const std::string& ranking = leaderboard.ranking_metric;
  if (ranking == "crps") return {"crps", "mse", "mae", "coverage_90"};
  if (ranking != "excess_crps" || !leaderboard.truth())
    return {ranking, "wql", "mase", "coverage_90"};
  const std::vector<std::string> names = leaderboard.metric_names();
  const auto share =
      std::ranges::find_if(names, [](const auto& name) { return name.starts_with("share_"); });
  return {"excess_crps", "crps", "wasserstein", share == names.end() ? "spread_ratio" : *share};
}

// What there is to choose from.
struct Offer {
  std::set<std::string> metrics{"all"}, slices{"all"}, options;
  size_t last_step = 0;

  void add(const Cell& cell) {
    for (const MetricScores& metric : cell.scores().metrics) {
      metrics.insert(metric.name);
      for (const Score& score : metric.scores) {
        slices.insert(score.slice);
        last_step = std::max(last_step, score.step);
      }
    }
    for (const auto& [name, value] : cell.recipe.options) options.insert(name);
  }

  void check(const Measure& measure) const {
    analysis::require_known("metric", measure.metric, metrics);
    analysis::require_known("slice", measure.slice, slices);
    if (measure.step > last_step) {
      throw InputError("these results end at step {}; choose a --step from 0 to that", last_step);
    }
  }
};

}  // namespace

std::vector<NamedMeasure> shown_measures(const Leaderboard& leaderboard, const View& view) {
  const std::vector<std::string> known = leaderboard.metric_names();
  std::vector<NamedMeasure> measures;
  const auto add = [&](const NamedMeasure& measure) {
    if (std::ranges::count(known, measure.metric) == 0) return;
    if (std::ranges::count(measures, measure.name, &NamedMeasure::name) == 0)
      measures.push_back(measure);
  };
  for (const auto& name : view.metrics.empty() ? headline_metrics(leaderboard) : view.metrics) {
    const NamedMeasure measure = parse_measure(name, view);
    if (measure.metric != "all") {
      add(measure);
      continue;
    }
    for (const std::string& metric : known) {
      add({{metric, measure.slice, measure.step}, metric + name.substr(measure.metric.size())});
    }
  }
  return measures;
}

void check_view(const View& view, const std::vector<Leaderboard>& leaderboards) {
  Offer offer;
  for (const Leaderboard& leaderboard : leaderboards) {
    for (const Entry& entry : leaderboard.entries) offer.add(entry.cells[0]);
  }
  offer.check(parse_measure("all", view));
  for (const std::string& name : view.metrics) offer.check(parse_measure(name, view));
  for (const std::string& option : view.options)
    analysis::require_known("option", option, offer.options);
}

}  // namespace headbench::reports
