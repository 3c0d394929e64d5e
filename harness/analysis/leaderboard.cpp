#include "harness/analysis/leaderboard.hpp"

#include <tuple>

namespace headbench::analysis {
namespace {

bool can_rank(const Entry& entry) {
  return !entry.is_truth() && !entry.failed_cell() && entry.unranked().empty();
}

double validation_score(const Entry& entry) {
  double sum = 0;
  for (const Cell& cell : entry.cells) sum += cell.scores().validation_score;
  return can_rank(entry) && std::isfinite(sum) ? sum / static_cast<double>(entry.cells.size())
                                               : INFINITY;
}

// Returns how many variants each sweep had.
std::map<std::string, size_t> keep_best_variants(std::vector<Placing>& entries) {
  std::ranges::sort(entries, {}, [](const Entry& entry) {
    return std::pair(validation_score(entry), entry.head);
  });
  std::map<std::string, size_t> tried;
  std::vector<Placing> kept;
  for (Placing& entry : entries) {
    const std::string& sweep = entry.cells[0].sweep;
    if (sweep.empty() || ++tried[sweep] == 1) kept.push_back(std::move(entry));
  }
  entries = std::move(kept);
  return tried;
}

// A head starts a new group if it is clearly worse than the first of the current one.
void assign_groups(const std::vector<Placing*>& ranked, const Measure& measure) {
  std::vector<Question> pairs;
  for (size_t worse = 0; worse < ranked.size(); ++worse) {
    for (size_t better = 0; better < worse; ++better)
      pairs.push_back({*ranked[worse], *ranked[better], measure});
  }
  const std::vector<Comparison> answers = compare(pairs, nullptr);
  size_t leader = 0;
  for (size_t place = 0, group = 1; place < ranked.size(); ++place) {
    if (place > 0 && answers[place * (place - 1) / 2 + leader].has_winner()) {
      leader = place;
      ++group;
    }
    ranked[place]->rank = place + 1;
    ranked[place]->group = group;
  }
}

}  // namespace

Leaderboard::Leaderboard(store::Standing standing, Selection selection)
    : dataset(standing.cells[0].key.dataset),
      title(dataset),
      task(standing.cells[0].task),
      ranking_metric(ranking_metric_of(task && task->has_truth())),
      left_out(std::move(standing.left_out)) {
  for (Cell& cell : standing.cells) {
    if (entries.empty() || entries.back().head != cell.key.head)
      entries.push_back({{cell.key.head}});
    entries.back().cells.push_back(std::move(cell));
  }
  if (selection == Selection::best_on_validation) variants_tried = keep_best_variants(entries);
  std::ranges::sort(entries, {}, [&](const Entry& entry) {
    const double score = entry.estimate({ranking_metric}).value;
    return std::tuple(!entry.is_truth(), !can_rank(entry), std::isnan(score) ? INFINITY : score,
                      entry.head);
  });
  std::vector<Placing*> ranked;
  for (Placing& entry : entries) {
    if (can_rank(entry)) ranked.push_back(&entry);
  }
  assign_groups(ranked, {ranking_metric});
  for (Placing& entry : entries) {
    if (entry.is_truth() || entry.failed_cell()) continue;
    entry.findings = diagnose(entry, truth());
    // Without a standard error nothing can be told apart, which is no praise.
    entry.is_like_truth =
        entry.rank > 0 && truth() && entry.cells[0].scores().dof > 0 && entry.findings.empty();
  }
}

const Placing* Leaderboard::find(const std::string& head) const {
  const auto found = std::ranges::find(entries, head, &Entry::head);
  return found == entries.end() ? nullptr : &*found;
}

const Placing* Leaderboard::truth() const {
  const Placing* entry = find(truth_head);
  return entry && !entry->failed_cell() ? entry : nullptr;
}

std::vector<std::string> Leaderboard::metric_names() const {
  std::vector<std::string> names;
  for (const Entry& entry : entries) {
    for (const MetricScores& metric : entry.cells[0].scores().metrics) {
      if (std::ranges::count(names, metric.name) == 0) names.push_back(metric.name);
    }
  }
  return names;
}

Goal Leaderboard::goal(const std::string& metric) const {
  for (const Entry& entry : entries) {
    if (const Goal own = entry.goal(metric); own.kind != Goal::Kind::none) return own;
  }
  return {};
}

std::vector<const Placing*> Leaderboard::best_of(std::vector<const Placing*> rivals,
                                                 const Measure& measure) const {
  const auto merit = [&](const Placing* entry) {
    return std::pair(badness(*entry, measure, truth()), entry->rank);
  };
  std::erase_if(rivals, [&](const Placing* entry) {
    return entry->rank == 0 || std::isnan(merit(entry).first);
  });
  if (rivals.empty()) return {};
  std::ranges::sort(rivals, {}, merit);
  if (measure.is_overall() && measure.metric == ranking_metric && rivals[0]->group == 1) {
    std::erase_if(rivals, [](const Placing* entry) { return entry->group > 1; });
    return rivals;
  }
  std::vector<Question> against_best;
  for (const Placing* rival : std::span(rivals).subspan(1))
    against_best.push_back({*rival, *rivals[0], measure});
  std::vector best{rivals[0]};
  for (size_t place = 1; const Comparison& answer : compare(against_best, truth())) {
    if (!answer.has_winner() && answer.outcome != Comparison::Outcome::untested)
      best.push_back(rivals[place]);
    ++place;
  }
  return best;
}

}  // namespace headbench::analysis
