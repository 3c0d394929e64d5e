#include "harness/analysis/head_to_head.hpp"

#include <fmt/ranges.h>

#include "harness/analysis/filter.hpp"
#include "harness/common/errors.hpp"
#include "harness/store/fields.hpp"

namespace headbench::analysis {
namespace {

void add_diagnosis(const Placing& entry, Words& lines) {
  if (entry.is_truth()) return;
  Words said = findings(entry);
  if (said.empty() && !entry.runs({"bias"}).empty())
    said = {"shows no clear bias and no clearly wrong coverage"};
  for (const std::string& text : said) lines.push_back(entry.head + " " + text + ".");
}

std::string which_is_better(const Leaderboard& leaderboard, const Placing& first,
                            const Placing& second) {
  using enum Comparison::Outcome;
  const std::string start = "On " + leaderboard.ranking_metric;
  const Comparison::Outcome outcome =
      leaderboard.compare(first, second, {leaderboard.ranking_metric}).outcome;
  if (outcome == first_better || outcome == second_better) {
    const bool share_group = first.rank > 0 && first.group == second.group;
    return fmt::format(
        "{}, {} is better{}.", start, (outcome == first_better ? first : second).head,
        share_group ? ", though they share a group that is too large to test every pair" : "");
  }
  if (first.group == second.group || first.rank == 0 || second.rank == 0)
    return start + ", neither is clearly better.";
  return fmt::format(
      "{}, neither is clearly better: they lie close to the line between their groups.", start);
}

HeadToHead on_every_metric(const Leaderboard& leaderboard, const Placing& first,
                           const Placing& second) {
  HeadToHead result{leaderboard, first, second};
  Words one_sided;
  for (const std::string& metric : leaderboard.metric_names()) {
    const Estimate gap = difference(first, second, {metric});
    if (!std::isnan(gap.value)) {
      result.by_metric.push_back({leaderboard.compare(first, second, {metric}), metric, gap});
    } else if (first.runs({metric}).size() + second.runs({metric}).size() > 0) {
      one_sided.push_back(metric);
    }
  }
  result.notes = {which_is_better(leaderboard, first, second)};
  for (const Placing* entry : {&first, &second}) add_diagnosis(*entry, result.notes);
  std::ranges::move(caveats({&first, &second}, leaderboard), std::back_inserter(result.notes));
  if (!one_sided.empty())
    result.notes.push_back(fmt::format("Only one of them has {}.", fmt::join(one_sided, " and ")));
  return result;
}

// Why the head has no scores on this leaderboard, or nothing.
std::string why_absent(const Leaderboard& leaderboard, const std::string& head) {
  if (const Placing* entry = leaderboard.find_or_choose(head)) {
    const Cell* failed = entry->failed_cell();
    return failed ? fmt::format("{} failed: {}", head, failed->failure()->message) : "";
  }
  for (const CellInputs& old : leaderboard.left_out) {
    if (old.key.head != head && old.sweep != head) continue;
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
    for (const Entry& entry : leaderboard.entries) known.insert({entry.head, entry.cells[0].sweep});
    for (const CellInputs& cell : leaderboard.left_out) known.insert({cell.key.head, cell.sweep});
  }
  known.erase("");
  for (const std::string& head : {first, second}) require_known("head", head, known);
  if (first == second) throw InputError("'{}' is given twice; name two different heads", first);

  std::vector<HeadToHead> results;
  Words skipped;
  for (const Leaderboard& leaderboard : leaderboards) {
    std::string reason = why_absent(leaderboard, first);
    if (reason.empty()) reason = why_absent(leaderboard, second);
    const Placing *one = leaderboard.find_or_choose(first),
                  *other = leaderboard.find_or_choose(second);
    if (reason.empty() && one == other) reason = fmt::format("both are {}", one->head);
    if (reason.empty()) {
      Words& notes = results.emplace_back(on_every_metric(leaderboard, *one, *other)).notes;
      for (const auto& [name, entry] : {std::pair(first, one), {second, other}}) {
        if (name != entry->head)
          notes.push_back(fmt::format("{} is the best of {} on validation.", entry->head, name));
      }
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
