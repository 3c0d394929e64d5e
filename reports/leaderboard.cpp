#include "reports/leaderboard.hpp"

#include <algorithm>
#include <tuple>

namespace headbench::reports {

const store::Cell* Entry::failure() const {
  const auto failed = std::ranges::find_if_not(cells, &store::Cell::is_ok);
  return failed == cells.end() ? nullptr : &*failed;
}

statistics::Estimate Entry::estimate(const std::string& metric, const std::string& slice,
                                     size_t step) const {
  const auto seeds = static_cast<double>(cells.size());
  // Seeds share their contexts, so the error from contexts does not shrink with more of them.
  statistics::Estimate mean{0, 0, static_cast<double>(cells[0].dof)};
  std::vector<double> values;
  for (const store::Cell& cell : cells) {
    const store::MetricScores* scores = cell.find(metric);
    const store::Score* score = scores ? scores->find(slice, step) : nullptr;
    if (!score) return {};
    values.push_back(score->value);
    mean.value += score->value / seeds;
    mean.std_error += score->std_error / seeds;
  }
  return statistics::with_seed_variation(mean, values);
}

Leaderboard::Leaderboard(store::Standing standing)
    : dataset(standing.cells[0].dataset),
      task(standing.cells[0].task),
      ranking_metric(task.contains("truth_samples") ? "excess_crps" : "crps"),
      outdated(std::move(standing.outdated)) {
  for (store::Cell& cell : standing.cells) {
    if (entries.empty() || entries.back().head != cell.head) entries.push_back({cell.head});
    entries.back().cells.push_back(std::move(cell));
  }
  const auto score = [&](const Entry& entry) {
    const double value = entry.estimate(ranking_metric).value;
    return std::isnan(value) ? INFINITY : value;
  };
  std::ranges::sort(entries, {}, [&](const Entry& entry) {
    return std::tuple(!entry.is_truth(), score(entry), entry.head);
  });
  size_t rank = 0;
  for (Entry& entry : entries) {
    if (!entry.is_truth() && std::isfinite(score(entry))) entry.rank = ++rank;
  }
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
