#include "reports/view.hpp"

#include <algorithm>
#include <charconv>
#include <set>

#include "reports/choice.hpp"

namespace headbench::reports {
namespace {

constexpr std::string_view option_prefix = "option ";

Measure parse_measure(const std::string& name, const View& view) {
  Measure measure{name, name.substr(0, name.find('@')), view.slice, view.step};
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
  if (!leaderboard.truth()) return {"crps", "mse", "mae", "coverage_90"};
  const std::vector<std::string> names = leaderboard.metric_names();
  const auto share =
      std::ranges::find_if(names, [](const auto& name) { return name.starts_with("share_"); });
  return {"excess_crps", "crps", "wasserstein", share == names.end() ? "spread_ratio" : *share};
}

// What there is to choose from.
struct Offer {
  std::set<std::string> metrics{"all"}, slices{"all"}, options;
  size_t last_step = 0;

  void add(const store::Cell& cell) {
    for (const store::MetricScores& metric : cell.metrics) {
      metrics.insert(metric.name);
      for (const store::Score& score : metric.scores) {
        slices.insert(score.slice);
        last_step = std::max(last_step, score.step);
      }
    }
    for (const auto& [key, value] : cell.recipe) {
      if (key.starts_with(option_prefix)) options.insert(key.substr(option_prefix.size()));
    }
  }

  void check(const Measure& measure) const {
    require_known("metric", measure.metric, metrics);
    require_known("slice", measure.slice, slices);
    if (measure.step > last_step) {
      throw InputError("these results end at step {}; choose a --step from 0 to that", last_step);
    }
  }
};

}  // namespace

std::vector<Measure> shown_measures(const Leaderboard& leaderboard, const View& view) {
  const std::vector<std::string> known = leaderboard.metric_names();
  std::vector<Measure> measures;
  const auto add = [&](const Measure& measure) {
    if (std::ranges::count(known, measure.metric) == 0) return;
    if (std::ranges::count(measures, measure.name, &Measure::name) == 0)
      measures.push_back(measure);
  };
  for (const auto& name : view.metrics.empty() ? headline_metrics(leaderboard) : view.metrics) {
    const Measure measure = parse_measure(name, view);
    if (measure.metric != "all") {
      add(measure);
      continue;
    }
    for (const std::string& metric : known) {
      add({metric + name.substr(measure.metric.size()), metric, measure.slice, measure.step});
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
  for (const std::string& option : view.options) require_known("option", option, offer.options);
}

std::string option_of(const Entry& entry, const std::string& option) {
  const store::Properties& recipe = entry.cells[0].recipe;
  const auto found = recipe.find(std::string(option_prefix) + option);
  return found == recipe.end() ? "" : found->second;
}

}  // namespace headbench::reports
