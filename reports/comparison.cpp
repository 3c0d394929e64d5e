#include "reports/comparison.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "harness/common/errors.hpp"
#include "harness/common/text.hpp"
#include "harness/statistics/holm.hpp"
#include "reports/diagnosis.hpp"

namespace headbench::reports {
namespace {
using Kind = Column::Kind;

// "A" or "B", for a difference that is significant.
std::string better_of(const Entry& a, const Entry& b, const Entry* truth, const std::string& name) {
  const store::MetricScores& metric = *a.cells[0].find(name);
  const bool is_ranked = a.unranked().empty() && b.unranked().empty();
  if (!is_ranked || metric.goal == "none" || (metric.goal == "truth" && !truth)) return "differ";
  const auto badness = [&](const Entry& entry) {
    const double value = entry.estimate(name).value;
    if (metric.goal == "lower") return value;
    return std::abs(value - (metric.goal == "truth" ? truth->estimate(name).value : metric.target));
  };
  return badness(a) < badness(b) ? "A" : "B";
}

void add_diagnosis(const Entry& entry, const Entry* truth, std::vector<std::string>& notes) {
  if (entry.is_truth()) return;
  if (!entry.unranked().empty())
    notes.push_back(entry.head + " is unranked: " + entry.unranked() + ".");
  const std::vector<Finding> findings = diagnose(entry, truth);
  for (const Finding& finding : findings) notes.push_back(entry.head + " " + finding.text + ".");
  if (!findings.empty()) return;
  notes.push_back(entry.head + (truth ? " cannot be told from the truth."
                                      : " shows no bias and no wrong coverage."));
}

Table comparison_table(const Leaderboard& leaderboard, const Entry& a, const Entry& b) {
  std::vector<std::string> metrics;
  std::vector<statistics::Estimate> gaps;
  std::vector<double> p_values;
  for (const std::string& metric : leaderboard.metric_names()) {
    const statistics::Estimate gap = difference(a, b, metric);
    if (std::isnan(gap.value)) continue;
    metrics.push_back(metric);
    gaps.push_back(gap);
    p_values.push_back(gap.p_value());
  }
  const std::vector<double> adjusted = statistics::holm(p_values);

  Table table{leaderboard.dataset, fmt::format("A is {}, and B is {}", a.head, b.head)};
  table.columns = {{.name = "dataset", .is_detail = true},
                   {"metric", Kind::key},
                   {"A", Kind::figure, 4},
                   {"B", Kind::figure, 4},
                   {"A_minus_B", Kind::figure, 3},
                   {"std_error", Kind::figure, 2},
                   {"low_95", Kind::figure, 3},
                   {"high_95", Kind::figure, 3},
                   {"p_holm", Kind::probability},
                   {"better"}};
  std::string verdict = "neither is clearly better";
  for (size_t i = 0; i < metrics.size(); ++i) {
    const bool is_clear = adjusted[i] < statistics::significance;
    const std::string better = is_clear ? better_of(a, b, leaderboard.truth(), metrics[i]) : "";
    if (metrics[i] == leaderboard.ranking_metric && (better == "A" || better == "B")) {
      verdict = (better == "A" ? a : b).head + " is better";
    }
    const statistics::Estimate& gap = gaps[i];
    auto& row = table.rows.emplace_back(std::vector<Field>{{leaderboard.dataset}, {metrics[i]}});
    for (const double value :
         {a.estimate(metrics[i]).value, b.estimate(metrics[i]).value, gap.value, gap.std_error,
          gap.value - gap.half_width(), gap.value + gap.half_width(), adjusted[i]}) {
      row.push_back({.value = value});
    }
    row.push_back({better});
  }
  table.notes = {fmt::format("On {}, {}.", leaderboard.ranking_metric, verdict)};
  add_diagnosis(a, leaderboard.truth(), table.notes);
  add_diagnosis(b, leaderboard.truth(), table.notes);
  table.footnotes = {"Differences are paired, and p-values corrected over all the metrics.",
                     seeds_note({&a, &b})};
  return table;
}

// Why the head has no scores on this leaderboard, or nothing.
std::string obstacle(const Leaderboard& leaderboard, const std::string& head) {
  if (const Entry* entry = leaderboard.find(head)) {
    return entry->failure() ? fmt::format("{} failed: {}", head, entry->failure()->message) : "";
  }
  const auto old = std::ranges::find(leaderboard.outdated, head, &store::Cell::head);
  if (old == leaderboard.outdated.end()) return head + " was not run";
  return fmt::format("{} was run on another task: {}", head,
                     store::differences(old->task, leaderboard.task));
}

}  // namespace

std::vector<Table> comparison_tables(const std::vector<Leaderboard>& leaderboards,
                                     const std::string& first, const std::string& second) {
  std::set<std::string> known;
  for (const Leaderboard& leaderboard : leaderboards) {
    for (const Entry& entry : leaderboard.entries) known.insert(entry.head);
    for (const store::Cell& cell : leaderboard.outdated) known.insert(cell.head);
  }
  for (const std::string& head : {first, second}) {
    if (known.contains(head)) continue;
    throw InputError("these results have no head '{}'; {}", head,
                     suggest(head, {known.begin(), known.end()}));
  }
  if (first == second) throw InputError("'{}' is given twice; name two different heads", first);

  std::vector<Table> tables;
  std::vector<std::string> skipped;
  for (const Leaderboard& leaderboard : leaderboards) {
    std::string reason = obstacle(leaderboard, first);
    if (reason.empty()) reason = obstacle(leaderboard, second);
    if (reason.empty()) {
      tables.push_back(
          comparison_table(leaderboard, *leaderboard.find(first), *leaderboard.find(second)));
    } else {
      skipped.push_back(fmt::format("on {}, {}", leaderboard.dataset, reason));
    }
  }
  if (tables.empty())
    throw NothingToCompare(fmt::format("nothing to compare: {}", fmt::join(skipped, "; ")));
  for (const std::string& reason : skipped)
    tables.back().notes.push_back("Not compared: " + reason + ".");
  return tables;
}

}  // namespace headbench::reports
