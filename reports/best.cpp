#include "reports/best.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "harness/statistics/holm.hpp"

namespace headbench::reports {
namespace {

const store::MetricScores& find_metric(const Leaderboard& leaderboard, const std::string& metric) {
  const auto holder = std::ranges::find_if(
      leaderboard.entries, [&](const Entry& entry) { return entry.cells[0].find(metric); });
  return *holder->cells[0].find(metric);
}

// How far the entry is from what is good; NaN if it has no score, or nothing is good.
double badness(const Entry& entry, const Leaderboard& leaderboard, const Measure& measure) {
  const store::MetricScores& metric = find_metric(leaderboard, measure.metric);
  const double value = measure.of(entry).value;
  if (metric.goal == "lower") return value;
  if (metric.goal == "target") return std::abs(value - metric.target);
  if (metric.goal != "truth" || !leaderboard.truth()) return NAN;
  return std::abs(value - measure.of(*leaderboard.truth()).value);
}

bool is_overall(const Measure& measure) { return measure.slice == "all" && measure.step == 0; }

// Blocks are stored for overall scores alone, so the others cannot be paired.
statistics::Estimate gap_between(const Entry& a, const Entry& b, const Measure& measure) {
  if (is_overall(measure)) return difference(a, b, measure.metric);
  const statistics::Estimate first = measure.of(a);
  const statistics::Estimate second = measure.of(b);
  return {first.value - second.value, std::hypot(first.std_error, second.std_error),
          std::min(first.dof, second.dof)};
}

}  // namespace

std::string goal_of(const Leaderboard& leaderboard, const std::string& metric) {
  const store::MetricScores& scores = find_metric(leaderboard, metric);
  if (scores.goal == "lower") return "↓";
  if (scores.goal == "target") return fmt::format("→ {:g}", scores.target);
  return scores.goal == "truth" && leaderboard.truth() ? "→ truth" : "";
}

std::vector<const Entry*> best_of(std::vector<const Entry*> rivals, const Leaderboard& leaderboard,
                                  const Measure& measure) {
  const auto badness_of = [&](const Entry* entry) { return badness(*entry, leaderboard, measure); };
  std::erase_if(rivals, [&](const Entry* entry) {
    return entry->rank == 0 || std::isnan(badness_of(entry));
  });
  if (rivals.empty()) return {};
  std::ranges::sort(rivals, {},
                    [&](const Entry* entry) { return std::pair(badness_of(entry), entry->rank); });
  const Entry& best = *rivals[0];
  if (is_overall(measure) && measure.metric == leaderboard.ranking_metric && best.group == 1) {
    std::erase_if(rivals, [](const Entry* entry) { return entry->group > 1; });
    return rivals;
  }
  std::vector<double> p_values;
  for (const Entry* rival : std::span(rivals).subspan(1)) {
    statistics::Estimate gap = gap_between(*rival, best, measure);
    gap.value = badness_of(rival) - badness_of(&best);
    // Without an error, only an equal score is a tie.
    p_values.push_back(gap.std_error > 0 ? gap.p_value() : static_cast<double>(gap.value == 0));
  }
  std::vector<const Entry*> tied{&best};
  for (size_t place = 1; const double p_value : statistics::holm(p_values)) {
    if (p_value >= statistics::significance) tied.push_back(rivals[place]);
    ++place;
  }
  return tied;
}

}  // namespace headbench::reports
