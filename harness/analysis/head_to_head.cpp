#include "harness/analysis/head_to_head.hpp"

#include <fmt/ranges.h>

#include "harness/analysis/filter.hpp"
#include "harness/common/errors.hpp"
#include "harness/store/fields.hpp"

namespace headbench::analysis {
namespace {

void add_diagnosis(const Placing& entry, bool has_truth, Words& lines) {
  if (entry.is_truth()) return;
  if (!entry.unranked().empty())
    lines.push_back(entry.head + " is unranked: " + entry.unranked() + ".");
  for (const Finding& finding : entry.findings)
    lines.push_back(entry.head + " " + finding.text + ".");
  if (!entry.findings.empty()) return;
  lines.push_back(entry.head + (has_truth ? " cannot be told from the truth."
                                          : " shows no bias and no wrong coverage."));
}

HeadToHead on_every_metric(const Leaderboard& leaderboard, const Placing& first,
                           const Placing& second) {
  std::vector<Measure> measures;
  for (const std::string& metric : leaderboard.metric_names()) {
    if (!std::isnan(first.estimate({metric}).value - second.estimate({metric}).value))
      measures.push_back({metric});
  }
  std::vector<Question> questions;
  questions.reserve(measures.size());
  for (const Measure& measure : measures) questions.push_back({first, second, measure});

  HeadToHead result{leaderboard, first, second};
  std::string winner = "neither is clearly";
  for (size_t i = 0; const Comparison& answer : compare(questions, leaderboard.truth())) {
    const std::string& metric = measures[i++].metric;
    result.by_metric.emplace_back(metric, answer);
    if (metric != leaderboard.ranking_metric || !answer.has_winner()) continue;
    winner = (answer.outcome == Comparison::Outcome::first_better ? first : second).head + " is";
  }
  result.notes = {fmt::format("On {}, {} better.", leaderboard.ranking_metric, winner)};
  for (const Placing* entry : {&first, &second})
    add_diagnosis(*entry, leaderboard.truth(), result.notes);
  return result;
}

// Why the head has no scores on this leaderboard, or nothing.
std::string why_absent(const Leaderboard& leaderboard, const std::string& head) {
  if (const Placing* entry = leaderboard.find(head)) {
    const Cell* failed = entry->failed_cell();
    return failed ? fmt::format("{} failed: {}", head, failed->failure()->message) : "";
  }
  for (const CellInputs& old : leaderboard.left_out) {
    if (old.key.head != head) continue;
    return fmt::format("{} was run on another task: {}", head,
                       store::differences(old.task, leaderboard.task));
  }
  return head + " was not run";
}

}  // namespace

std::vector<HeadToHead> head_to_head(const std::vector<Leaderboard>& leaderboards,
                                     const std::string& first, const std::string& second) {
  std::set<std::string> known;
  for (const Leaderboard& leaderboard : leaderboards) {
    for (const Entry& entry : leaderboard.entries) known.insert(entry.head);
    for (const CellInputs& cell : leaderboard.left_out) known.insert(cell.key.head);
  }
  for (const std::string& head : {first, second}) require_known("head", head, known);
  if (first == second) throw InputError("'{}' is given twice; name two different heads", first);

  std::vector<HeadToHead> results;
  Words skipped;
  for (const Leaderboard& leaderboard : leaderboards) {
    std::string reason = why_absent(leaderboard, first);
    if (reason.empty()) reason = why_absent(leaderboard, second);
    if (reason.empty()) {
      results.push_back(
          on_every_metric(leaderboard, *leaderboard.find(first), *leaderboard.find(second)));
    } else {
      skipped.push_back(fmt::format("on {}, {}", leaderboard.dataset, reason));
    }
  }
  if (results.empty())
    throw NothingToCompare(fmt::format("nothing to compare: {}", fmt::join(skipped, "; ")));
  for (const std::string& reason : skipped)
    results.back().notes.push_back("Not compared: " + reason + ".");
  return results;
}

}  // namespace headbench::analysis
