#include "harness/analysis/entry.hpp"

namespace headbench::analysis {
namespace {

// Each seed's score, or none unless every seed has one.
std::vector<const Score*> seed_scores(const Entry& entry, const Measure& measure) {
  std::vector<const Score*> scores;
  for (const Cell& cell : entry.cells) {
    if (!scores.emplace_back(cell.scores().find(measure))) return {};
  }
  return scores;
}

Estimate with_training_noise(const Estimate& estimate, const Entry& entry,
                             const std::vector<const Score*>& scores) {
  if (entry.is_truth()) return estimate;
  std::vector<double> values(scores.size());
  std::ranges::transform(scores, values.begin(), &Score::value);
  return statistics::with_seed_variation(estimate, values);
}

}  // namespace

const Cell* Entry::failed_cell() const {
  const auto failed = std::ranges::find_if(cells, &Cell::failure);
  return failed == cells.end() ? nullptr : &*failed;
}

std::string Entry::unranked() const {
  for (const Cell& cell : cells) {
    if (!cell.scores().unranked.empty()) return cell.scores().unranked;
  }
  return {};
}

Estimate Entry::estimate(const Measure& measure) const {
  const std::vector<const Score*> scores = seed_scores(*this, measure);
  if (scores.empty()) return {};
  // Seeds share their contexts, so the error from contexts does not shrink with more of them.
  Estimate mean{0, 0, static_cast<double>(cells[0].scores().dof)};
  for (const Score* score : scores) {
    mean.value += score->value / static_cast<double>(scores.size());
    mean.std_error += score->std_error / static_cast<double>(scores.size());
  }
  return with_training_noise(mean, *this, scores);
}

Goal Entry::goal(const std::string& metric) const {
  const MetricScores* scores = cells[0].scores().metric(metric);
  return scores ? scores->goal : Goal{};
}

Cost Entry::mean_cost() const {
  Cost sum;
  for (const Cell& cell : cells) {
    sum.fit_seconds += cell.cost.fit_seconds;
    sum.sample_seconds += cell.cost.sample_seconds;
  }
  const auto count = static_cast<double>(cells.size());
  return {sum.fit_seconds / count, sum.sample_seconds / count};
}

std::string Entry::option(const std::string& name) const {
  const auto found = recipe().options.find(name);
  return found == recipe().options.end() ? "" : found->second;
}

Estimate difference_on_contexts(const Entry& a, const Entry& b, const std::string& metric) {
  const double value = a.estimate({metric}).value - b.estimate({metric}).value;
  if (std::isnan(value)) return {};
  std::vector<double> blocks(a.cells[0].scores().metric(metric)->blocks.size());
  for (const auto& [entry, sign] : {std::pair(&a, 1.0), {&b, -1.0}}) {
    for (const Cell& cell : entry->cells) {
      const std::vector<double>& own = cell.scores().metric(metric)->blocks;
      if (own.empty() || own.size() != blocks.size()) return {value};
      for (size_t block = 0; block < blocks.size(); ++block) {
        blocks[block] += sign * own[block] / static_cast<double>(entry->cells.size());
      }
    }
  }
  Estimate paired = statistics::mean_of_blocks(blocks, a.cells[0].scores().dof);
  paired.value = value;
  return paired;
}

Estimate difference(const Entry& a, const Entry& b, const Measure& measure) {
  if (!measure.is_overall()) {
    const Estimate first = a.estimate(measure), second = b.estimate(measure);
    return {first.value - second.value, std::hypot(first.std_error, second.std_error),
            std::min(first.dof, second.dof)};
  }
  Estimate paired = difference_on_contexts(a, b, measure.metric);
  if (std::isnan(paired.std_error)) return paired;
  for (const Entry* entry : {&a, &b})
    paired = with_training_noise(paired, *entry, seed_scores(*entry, measure));
  return paired;
}

}  // namespace headbench::analysis
