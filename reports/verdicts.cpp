#include "reports/verdicts.hpp"

#include <fmt/format.h>

#include "reports/diagnosis.hpp"

namespace headbench::reports {

bool is_like_truth(const Leaderboard& leaderboard, const Entry& entry) {
  // Without a standard error nothing can be told apart, which is no praise.
  return entry.rank > 0 && leaderboard.truth() && entry.cells[0].dof > 0 &&
         diagnose(entry, leaderboard.truth()).empty();
}

std::string verdict(const Leaderboard& leaderboard, const Entry& entry) {
  if (const store::Cell* cell = entry.failure()) {
    return fmt::format("failed with seed {} ({}): {}", cell->seed, cell->status, cell->message);
  }
  if (!entry.unranked().empty()) return "is unranked: " + entry.unranked();
  if (entry.is_truth()) return {};
  if (is_like_truth(leaderboard, entry)) return "(*) cannot be told from the truth";
  const std::vector<Finding> findings = diagnose(entry, leaderboard.truth());
  if (findings.size() < 2) return findings.empty() ? "" : findings[0].text;
  return fmt::format("{} (and {} more in `compare`)", findings[0].text, findings.size() - 1);
}

std::vector<std::string> notes(const Leaderboard& leaderboard) {
  std::vector<std::string> lines;
  bool has_sweep = false;
  for (const Entry& entry : leaderboard.entries) {
    const std::string said = verdict(leaderboard, entry);
    if (!said.empty()) lines.push_back(entry.head + " " + said);
    const auto tried = leaderboard.variants_tried.find(entry.cells[0].sweep);
    if (tried == leaderboard.variants_tried.end()) {
      has_sweep |= !entry.cells[0].sweep.empty();
    } else {
      lines.push_back(fmt::format("{} is the best on validation of {} variants tried", entry.head,
                                  tried->second));
    }
  }
  if (has_sweep) {
    lines.emplace_back(
        "The best of a sweep on these scores is flattered; use report --select validation.");
  }
  std::map<std::string, std::vector<std::string>> heads_by_reason;
  for (const store::Cell& cell : leaderboard.outdated) {
    heads_by_reason[store::differences(cell.task, leaderboard.task)].push_back(cell.head);
  }
  for (const auto& [reason, heads] : heads_by_reason) {
    lines.push_back(
        fmt::format("Left out, as run on another task ({}): {}", reason, fmt::join(heads, ", ")));
  }
  return lines;
}

std::string headline(const Leaderboard& leaderboard) {
  std::vector<std::string> leaders;
  size_t ranked = 0;
  for (const Entry& entry : leaderboard.entries) {
    ranked += static_cast<size_t>(entry.rank > 0);
    if (entry.group == 1) leaders.push_back(entry.head);
  }
  const std::string start = "On " + leaderboard.title + ", ";
  if (ranked == 0) return start + "no head could be ranked.";
  if (ranked == 1) return start + leaders[0] + " is the only head ranked.";
  const std::string lead = fmt::format("{}{} has the best {} of {} heads", start, leaders[0],
                                       leaderboard.ranking_metric, ranked);
  if (leaders.size() == 1) return lead + ".";
  return fmt::format(
      "{}, but cannot be told from {}.", lead,
      leaders.size() == 2 ? leaders[1] : fmt::format("{} others", leaders.size() - 1));
}

}  // namespace headbench::reports
