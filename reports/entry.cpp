#include "reports/entry.hpp"

#include <algorithm>

#include "harness/statistics/blocks.hpp"

namespace headbench::reports {
namespace {

// Each seed's score, or none unless every seed has one.
std::vector<store::Score> seed_scores(const Entry& entry, const std::string& metric,
                                      const std::string& slice = "all", size_t step = 0) {
  std::vector<store::Score> scores;
  for (const store::Cell& cell : entry.cells) {
    const store::MetricScores* found = cell.find(metric);
    const store::Score* score = found ? found->find(slice, step) : nullptr;
    if (!score) return {};
    scores.push_back(*score);
  }
  return scores;
}

statistics::Estimate with_training_noise(const statistics::Estimate& estimate, const Entry& entry,
                                         const std::vector<store::Score>& scores) {
  if (entry.is_truth()) return estimate;
  std::vector<double> values(scores.size());
  std::ranges::transform(scores, values.begin(), &store::Score::value);
  return statistics::with_seed_variation(estimate, values);
}

}  // namespace

const store::Cell* Entry::failure() const {
  const auto failed = std::ranges::find_if_not(cells, &store::Cell::is_ok);
  return failed == cells.end() ? nullptr : &*failed;
}

std::string Entry::unranked() const {
  const auto found = std::ranges::find_if_not(cells, &std::string::empty, &store::Cell::unranked);
  return found == cells.end() ? "" : found->unranked;
}

statistics::Estimate Entry::estimate(const std::string& metric, const std::string& slice,
                                     size_t step) const {
  const std::vector<store::Score> scores = seed_scores(*this, metric, slice, step);
  if (scores.empty()) return {};
  // Seeds share their contexts, so the error from contexts does not shrink with more of them.
  statistics::Estimate mean{0, 0, static_cast<double>(cells[0].dof)};
  for (const store::Score& score : scores) {
    mean.value += score.value / static_cast<double>(scores.size());
    mean.std_error += score.std_error / static_cast<double>(scores.size());
  }
  return with_training_noise(mean, *this, scores);
}

statistics::Estimate difference_on_contexts(const Entry& a, const Entry& b,
                                            const std::string& metric) {
  const double value = a.estimate(metric).value - b.estimate(metric).value;
  if (std::isnan(value)) return {};
  std::vector<double> blocks(a.cells[0].find(metric)->blocks.size());
  for (const auto& [entry, sign] : {std::pair(&a, 1.0), {&b, -1.0}}) {
    for (const store::Cell& cell : entry->cells) {
      const std::vector<double>& own = cell.find(metric)->blocks;
      if (own.empty() || own.size() != blocks.size()) return {value};
      for (size_t block = 0; block < blocks.size(); ++block) {
        blocks[block] += sign * own[block] / static_cast<double>(entry->cells.size());
      }
    }
  }
  statistics::Estimate paired = statistics::mean_of_blocks(blocks, a.cells[0].dof);
  paired.value = value;
  return paired;
}

statistics::Estimate difference(const Entry& a, const Entry& b, const std::string& metric) {
  statistics::Estimate paired = difference_on_contexts(a, b, metric);
  if (std::isnan(paired.std_error)) return paired;
  for (const Entry* entry : {&a, &b}) {
    paired = with_training_noise(paired, *entry, seed_scores(*entry, metric));
  }
  return paired;
}

std::string seeds_note(const std::vector<const Entry*>& entries) {
  const bool has_one_seed = std::ranges::any_of(
      entries, [](const Entry* entry) { return !entry->is_truth() && entry->cells.size() == 1; });
  return has_one_seed
             ? "With one seed, verdicts are about these trained models; --seeds 3 judges the heads."
             : "Errors cover both the contexts and the variation between seeds.";
}

}  // namespace headbench::reports
