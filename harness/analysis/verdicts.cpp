#include <fmt/ranges.h>

#include "harness/analysis/leaderboard.hpp"
#include "harness/store/fields.hpp"

namespace headbench::analysis {

std::string verdict(const Placing& entry) {
  if (const Cell* cell = entry.failed_cell()) {
    return fmt::format("failed with seed {} ({}): {}", cell->key.seed, cell->failure()->status(),
                       cell->failure()->message);
  }
  if (!entry.unranked().empty()) return "is unranked: " + entry.unranked();
  if (entry.is_truth()) return {};
  if (entry.is_like_truth) return "(*) cannot be told from the truth";
  const std::vector<Finding>& findings = entry.findings;
  if (findings.size() < 2) return findings.empty() ? "" : findings[0].text;
  return fmt::format("{} (and {} more in `compare`)", findings[0].text, findings.size() - 1);
}

std::vector<std::string> notes(const Leaderboard& leaderboard) {
  std::vector<std::string> lines;
  bool has_sweep = false;
  for (const Placing& entry : leaderboard.entries) {
    const std::string said = verdict(entry);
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
  for (const CellInputs& cell : leaderboard.left_out) {
    const Placing* shown = leaderboard.find(cell.key.head);
    const std::string reason = shown ? fmt::format("seeds of another recipe ({})",
                                                   store::differences(cell.recipe, shown->recipe()))
                                     : fmt::format("run on another task ({})",
                                                   store::differences(cell.task, leaderboard.task));
    heads_by_reason[reason].push_back(cell.key.head);
  }
  for (const auto& [reason, heads] : heads_by_reason) {
    lines.push_back(fmt::format("Left out, as {}: {}", reason, fmt::join(heads, ", ")));
  }
  return lines;
}

std::string headline(const Leaderboard& leaderboard) {
  std::vector<std::string> leaders;
  size_t ranked = 0;
  for (const Placing& entry : leaderboard.entries) {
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

std::string seeds_note(const std::vector<const Entry*>& entries) {
  const bool has_one_seed = std::ranges::any_of(
      entries, [](const Entry* entry) { return !entry->is_truth() && entry->cells.size() == 1; });
  return has_one_seed
             ? "With one seed, verdicts are about these trained models; --seeds 3 judges the heads."
             : "Errors cover both the contexts and the variation between seeds.";
}

}  // namespace headbench::analysis
