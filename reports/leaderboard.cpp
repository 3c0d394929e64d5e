#include "reports/leaderboard.hpp"

#include <algorithm>
#include <tuple>

#include "harness/statistics/holm.hpp"

namespace headbench::reports {
namespace {

bool can_rank(const Entry& entry) {
  return !entry.is_truth() && !entry.failure() && entry.unranked().empty();
}

double validation_score(const Entry& entry) {
  double sum = 0;
  for (const store::Cell& cell : entry.cells) sum += cell.validation_score;
  return can_rank(entry) && std::isfinite(sum) ? sum / static_cast<double>(entry.cells.size())
                                               : INFINITY;
}

// Returns how many variants each sweep had.
std::map<std::string, size_t> keep_best_variants(std::vector<Entry>& entries) {
  std::ranges::sort(entries, {}, [](const Entry& entry) {
    return std::pair(validation_score(entry), entry.head);
  });
  std::map<std::string, size_t> tried;
  std::vector<Entry> kept;
  for (Entry& entry : entries) {
    const std::string& sweep = entry.cells[0].sweep;
    if (sweep.empty() || ++tried[sweep] == 1) kept.push_back(std::move(entry));
  }
  entries = std::move(kept);
  return tried;
}

// A head starts a new group if it is clearly worse than the first of the current one.
void assign_groups(const std::vector<Entry*>& ranked, const std::string& metric) {
  std::vector<double> p_values;
  for (size_t worse = 0; worse < ranked.size(); ++worse) {
    for (size_t better = 0; better < worse; ++better) {
      p_values.push_back(difference(*ranked[worse], *ranked[better], metric).p_value());
    }
  }
  const std::vector<double> adjusted = statistics::holm(p_values);
  size_t leader = 0;
  for (size_t place = 0, group = 1; place < ranked.size(); ++place) {
    if (place > 0 && adjusted[place * (place - 1) / 2 + leader] < statistics::significance) {
      leader = place;
      ++group;
    }
    ranked[place]->rank = place + 1;
    ranked[place]->group = group;
  }
}

}  // namespace

Leaderboard::Leaderboard(store::Standing standing, Selection selection)
    : dataset(standing.cells[0].dataset),
      title(dataset),
      task(standing.cells[0].task),
      ranking_metric(task.contains("truth_samples") ? "excess_crps" : "crps"),
      outdated(std::move(standing.outdated)) {
  for (store::Cell& cell : standing.cells) {
    if (entries.empty() || entries.back().head != cell.head) entries.push_back({cell.head});
    entries.back().cells.push_back(std::move(cell));
  }
  if (selection == Selection::best_on_validation) variants_tried = keep_best_variants(entries);
  std::ranges::sort(entries, {}, [&](const Entry& entry) {
    const double score = entry.estimate(ranking_metric).value;
    return std::tuple(!entry.is_truth(), !can_rank(entry), std::isnan(score) ? INFINITY : score,
                      entry.head);
  });
  std::vector<Entry*> ranked;
  for (Entry& entry : entries) {
    if (can_rank(entry)) ranked.push_back(&entry);
  }
  assign_groups(ranked, ranking_metric);
}

const Entry* Leaderboard::find(const std::string& head) const {
  const auto found = std::ranges::find(entries, head, &Entry::head);
  return found == entries.end() ? nullptr : &*found;
}

const Entry* Leaderboard::truth() const {
  const Entry* entry = find(store::truth_head);
  return entry && !entry->failure() ? entry : nullptr;
}

std::vector<std::string> Leaderboard::metric_names() const {
  std::vector<std::string> names;
  for (const Entry& entry : entries) {
    for (const store::MetricScores& metric : entry.cells[0].metrics) {
      if (std::ranges::count(names, metric.name) == 0) names.push_back(metric.name);
    }
  }
  return names;
}

}  // namespace headbench::reports
