#include "reports/tables/view.hpp"

#include <charconv>

#include "harness/analysis/filter.hpp"
#include "harness/analysis/names.hpp"
#include "harness/common/errors.hpp"
#include "reports/tables/scores.hpp"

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
  std::set<std::string> metrics{"all", "fit_s", "sample_s"}, slices{"all"}, options;
  size_t last_step = 0;

  explicit Offer(std::span<const Leaderboard> leaderboards) {
    for (const Leaderboard& leaderboard : leaderboards) {
      for (const Entry& entry : leaderboard.entries) add(entry.cells[0]);
    }
  }

  void add(const Cell& cell) {
    for (const MetricScores& metric : cell.scores().metrics) {
      metrics.insert(metric.name);
      for (const Score& score : metric.scores) {
        if (score.step == 0) slices.insert(score.slice);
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

// By the first of its own name, its sweep's and its plugin's that was asked for.
size_t place_among(const Words& asked, const Entry& entry) {
  for (const std::string& name : {entry.head, entry.cells[0].sweep, entry.recipe().plugin}) {
    if (const auto found = std::ranges::find(asked, name); found != asked.end())
      return found - asked.begin();
  }
  return asked.size();
}

}  // namespace

bool View::puts_before(const Entry& one, const Entry& other) const {
  if (one.is_truth() || other.is_truth()) return !other.is_truth();
  if (order == Order::rank) return false;
  if (const size_t a = place_among(heads, one), b = place_among(heads, other);
      order == Order::given && a != b)
    return a < b;
  return analysis::comes_before(one.head, other.head);
}

View for_overview(View view) {
  if (std::ranges::any_of(view.metrics, [&](const std::string& name) {
        return parse_measure(name, view).metric == "all";
      }))
    view.metrics.clear();
  return view;
}

Field shown_name(const Placing& entry, const Leaderboard& leaderboard, const View& view,
                 const Words& options) {
  const auto shorten = [&](std::string name) {
    for (const std::string& option : options) name = analysis::without_option(name, option);
    return name;
  };
  const std::string& sweep = entry.cells[0].sweep;
  const std::string stem = sweep.substr(0, sweep.find(':'));
  const bool goes_by_sweep =
      leaderboard.variants_tried.contains(sweep) && (view.names.has(sweep) || view.names.has(stem));
  const std::string& name = goes_by_sweep && !view.names.has(entry.head) ? sweep : entry.head;
  const bool is_own = view.names.has(name) && name.find(':') != name.npos;
  return view.names.field(is_own ? name : shorten(name));
}

std::vector<NamedMeasure> shown_measures(const Leaderboard& leaderboard, const View& view) {
  const std::vector<std::string> known = leaderboard.metric_names();
  std::vector<NamedMeasure> measures;
  const auto add = [&](NamedMeasure measure) {
    if (!is_cost(measure) && std::ranges::count(known, measure.metric) == 0) return;
    for (const std::string& key : {std::string(), measure.metric, measure.name}) {
      if (view.scales.contains(key) && !(key.empty() && is_cost(measure)))
        measure.scale = view.scales.at(key);
    }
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

std::vector<NamedMeasure> main_measures(const Leaderboard& leaderboard, View view) {
  if (view.metrics.empty()) view.metrics = {leaderboard.ranking_metric};
  std::vector<NamedMeasure> measures = shown_measures(leaderboard, view);
  // No head has scores, which must show.
  if (leaderboard.metric_names().empty() && measures.empty())
    measures = {parse_measure(view.metrics[0], view)};
  return measures;
}

void check_view(const View& view, std::span<const Leaderboard> leaderboards) {
  const Offer offer(leaderboards);
  for (const auto& [name, scale] : view.scales) {
    if (!name.empty()) offer.check(parse_measure(name, view));
  }
  offer.check(parse_measure("all", view));
  for (const std::string& name : view.metrics) offer.check(parse_measure(name, view));
  for (const std::string& option : view.options)
    analysis::require_known("option", option, offer.options);
}

}  // namespace headbench::reports
