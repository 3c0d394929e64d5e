#include <fmt/ranges.h>

#include "harness/analysis/leaderboard.hpp"
#include "harness/statistics/blocks.hpp"
#include "harness/store/fields.hpp"

namespace headbench::analysis {

namespace {

std::string run_of(const Cell& cell) {
  const std::string day = cell.finished.substr(0, 10);
  return cell.key.label.starts_with(day) ? cell.key.label
                                         : fmt::format("{} ({})", cell.key.label, day);
}

// Each of the form "TEXT: head, head".
void add_grouped(const std::map<std::string, Words>& heads_by_text, Words& lines) {
  for (const auto& [text, heads] : heads_by_text)
    lines.push_back(fmt::format("{}: {}", text, fmt::join(heads, ", ")));
}

std::string why_left_out(const CellInputs& cell, const Leaderboard& leaderboard) {
  const Placing* shown = leaderboard.find(cell.key.head);
  if (!shown)
    return fmt::format("run on another task ({})", store::differences(cell.task, leaderboard.task));
  if (!shown->data_seeds().contains(cell.key.data_seed) &&
      cell.recipe.is_same_head(shown->recipe()))
    return "data seeds that the latest run lacks";
  return fmt::format("seeds of another recipe ({})",
                     store::differences(cell.recipe, shown->recipe()));
}

}  // namespace

std::string verdict(const Placing& entry) {
  if (const Cell* cell = entry.failed_cell()) {
    return fmt::format("failed with {} ({}): {}", cell->key.seeds(), cell->failure()->status(),
                       cell->failure()->message);
  }
  if (!entry.unranked().empty())
    return "is unranked: " + entry.unranked() +
           (entry.diverges() ? "; and it " + divergence_of(entry) : "");
  if (entry.is_like_truth)
    return fmt::format("(*) is within {:g}% of the truth's crps, with no fault found",
                       100 * truth_margin);
  Words said;
  for (const Finding& finding : entry.findings) {
    said.push_back(finding.text);
    if (!finding.metric.empty()) break;
  }
  const size_t more = entry.findings.size() - said.size();
  if (!entry.doubt.empty()) said.push_back(entry.doubt);
  return fmt::format("{}{}", fmt::join(said, "; it "),
                     more > 0 ? fmt::format(" (and {} more in `compare`)", more) : "");
}

Words findings(const Placing& entry) {
  Words said;
  if (entry.failed_cell() || !entry.unranked().empty() || entry.is_like_truth)
    said = {verdict(entry)};
  if (!said.empty() && entry.diverges()) return said;
  for (const Finding& finding : entry.findings) said.push_back(finding.text);
  if (!entry.doubt.empty()) said.push_back(entry.doubt);
  return said;
}

bool is_in_trouble(const Placing& entry) {
  return entry.failed_cell() || !entry.unranked().empty() || entry.diverges();
}

Words caveats(const std::vector<const Entry*>& entries, const Leaderboard& leaderboard) {
  std::map<std::string, std::set<std::string>> heads_by_remark;
  std::vector<const Entry*> scored;
  Words drifting;
  for (const Entry* entry : entries) {
    if (entry->failed_cell()) continue;
    scored.push_back(entry);
    for (const Cell& cell : entry->cells) {
      for (const std::string& remark : cell.scores().remarks)
        heads_by_remark[remark].insert(entry->head);
    }
    if (!entry->diverges() &&
        statistics::drifts(entry->blocks(leaderboard.ranking_metric), entry->dof()))
      drifting.push_back(entry->head);
  }
  Words lines;
  for (const auto& [remark, heads] : heads_by_remark) {
    lines.push_back(heads.size() == scored.size() && heads.size() > 1
                        ? "For all heads: " + remark
                        : fmt::format("{}: {}", fmt::join(heads, ", "), remark));
  }
  if (scored.empty()) return lines;
  if (scored[0]->dof() == 0) {
    lines.emplace_back(
        "There is too little to judge: the test contexts are too few or all overlap, and give no "
        "errors.");
  } else if (scored[0]->dof() < 4) {
    lines.emplace_back(
        "The test is short, so there is too little to judge any but large differences.");
  } else if (!drifting.empty()) {
    lines.push_back(fmt::format(
        "Scores drift over the test period, so there is too little to judge other periods: {}",
        fmt::join(drifting, ", ")));
  }
  return lines;
}

Words notes(const Leaderboard& leaderboard) {
  Words lines;
  for (const Placing& entry : leaderboard.entries) {
    if (const std::string said = verdict(entry); !said.empty())
      lines.push_back(entry.head + " " + said);
  }
  std::ranges::move(remarks(leaderboard), std::back_inserter(lines));
  return lines;
}

Words remarks(const Leaderboard& leaderboard) {
  Words lines;
  bool has_sweep = false;
  for (const Placing& entry : leaderboard.entries) {
    const auto tried = leaderboard.variants_tried.find(entry.cells[0].sweep);
    has_sweep |= leaderboard.is_unselected(entry);
    if (tried != leaderboard.variants_tried.end()) {
      lines.push_back(fmt::format("{} is the best on validation of {} variants tried", entry.head,
                                  tried->second));
    }
  }
  if (std::ranges::any_of(leaderboard.entries, [](const Placing& entry) {
        return entry.rank > entry.beaten_by + most_rivals + 1;
      })) {
    lines.push_back(
        fmt::format("So many heads are close that each was tested against {} of the others; "
                    "`compare` tests any two.",
                    most_rivals));
  }
  if (has_sweep) lines.emplace_back(flattery_note);
  std::vector<const Entry*> entries;
  std::map<std::string, Words> older, left_out;
  for (const Placing& entry : leaderboard.entries) {
    entries.push_back(&entry);
    if (entry.is_older)
      older["Older scores, from " + run_of(entry.newest_cell())].push_back(entry.head);
  }
  for (const CellInputs& cell : leaderboard.left_out)
    left_out["Left out, as " + why_left_out(cell, leaderboard)].push_back(cell.key.head);
  std::ranges::move(caveats(entries, leaderboard), std::back_inserter(lines));
  add_grouped(older, lines);
  add_grouped(left_out, lines);
  return lines;
}

const Cell& newest_cell(std::span<const Leaderboard* const> leaderboards) {
  const auto finished = [](const Leaderboard* one) { return one->newest_cell().finished; };
  return std::ranges::max(leaderboards, {}, finished)->newest_cell();
}

std::string age_note(const Leaderboard& leaderboard, const Cell& latest) {
  const Cell& own = leaderboard.newest_cell();
  if (own.key.label == latest.key.label || leaderboard.title != leaderboard.dataset) return {};
  return fmt::format("All of these scores are older than the latest run's: they are from {}.",
                     run_of(own));
}

std::string headline(const Leaderboard& leaderboard) {
  std::vector<std::string> leaders;
  size_t ranked = 0, diverging = 0;
  for (const Placing& entry : leaderboard.entries) {
    ranked += static_cast<size_t>(entry.rank > 0);
    diverging += static_cast<size_t>(entry.rank > 0 && entry.diverges());
    if (entry.group == 1) leaders.push_back(entry.head);
  }
  const std::string start = "On " + leaderboard.title + ", ";
  if (ranked == 0) return start + "no head could be ranked.";
  if (leaderboard.find(leaders[0])->diverges()) return start + "every ranked head diverges.";
  if (ranked == 1) return start + leaders[0] + " is the only head ranked.";
  if (ranked == diverging + 1)
    return start + leaders[0] + " is the only head that does not diverge.";
  const std::string lead = fmt::format("{}{} has the best {} of {} heads{}", start, leaders[0],
                                       leaderboard.ranking_metric, ranked - diverging,
                                       diverging > 0 ? " that do not diverge" : "");
  if (leaders.size() == 1) return lead + ".";
  return fmt::format(
      "{}, but cannot be told from {}.", lead,
      leaders.size() == 2 ? leaders[1] : fmt::format("{} others", leaders.size() - 1));
}

std::string seeds_note(const std::vector<const Entry*>& entries) {
  const auto any = [&](const auto& holds) {
    return std::ranges::any_of(
        entries, [&](const Entry* entry) { return !entry->is_truth() && holds(*entry); });
  };
  const auto is_simulated = [](const Entry& entry) {
    return entry.cells[0].task && entry.cells[0].task->has_truth();
  };
  const auto could_have_more_data = [&](const Entry& entry) {
    return is_simulated(entry) && entry.data_seeds().size() == 1;
  };
  if (any([](const Entry& entry) { return entry.cells.size() == 1; })) {
    return fmt::format(
        "With one seed, verdicts are about these trained models; {} 3 judges the heads.",
        any(could_have_more_data) ? "--data-seeds" : "--seeds");
  }
  if (any(could_have_more_data))
    return "Errors cover contexts and seeds, on one training set; --data-seeds 3 covers those too.";
  return any(is_simulated) ? "Errors cover contexts, seeds and, on a simulator, training sets."
                           : "Errors cover contexts and seeds.";
}

}  // namespace headbench::analysis
