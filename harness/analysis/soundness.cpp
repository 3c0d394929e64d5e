// Findings on a head as a whole.
#include <fmt/ranges.h>

#include "harness/analysis/comparison.hpp"
#include "harness/analysis/diagnosis.hpp"
#include "harness/common/text.hpp"
#include "harness/statistics/holm.hpp"

namespace headbench::analysis {
namespace {

std::string seeds_of(const Cell& cell, const Entry& head) {
  return cell.key.seeds(head.data_seeds().size() > 1);
}

}  // namespace

std::string divergence_of(const Entry& head) {
  Words seeds;
  double share = 0;
  size_t first_step = SIZE_MAX;
  for (const Cell& cell : head.cells) {
    if (!diverges(cell)) continue;
    seeds.push_back(seeds_of(cell, head));
    share += cell.scores().find({"wild_mass"})->value;
    for (const Score& score : cell.scores().metric("wild_mass")->scores) {
      if (score.step > 0 && score.value > 0) first_step = std::min(first_step, score.step);
    }
  }
  if (seeds.empty()) return {};
  return fmt::format(
      "diverges{}: {:.3g}% of its draws lie far outside the data{}",
      seeds.size() < head.cells.size() ? " with " + first_few(seeds) : "",
      100 * share / static_cast<double>(seeds.size()),
      first_step == SIZE_MAX ? "" : fmt::format(", the first at step {}", first_step));
}

std::string instability_of(const Entry& head, const Measure& measure, const Entry* truth) {
  if (head.cells.size() < 2 || head.runs(measure).empty()) return {};
  const auto score_of = [&](const Cell& cell) { return cell.scores().find(measure)->value; };
  const Entry best{head.head, {*std::ranges::min_element(head.cells, {}, score_of)}};
  // On a simulator, one percent is a whole wrong shape.
  const double least_gap =
      (truth ? 0.01 : 0.1) * best.on_contexts({scale_metric(measure.metric)}).value;
  const auto count = static_cast<double>(head.cells.size());
  const Standard standard{statistics::significance / (count * (count - 1)), truth};
  const double lowest = score_of(best.cells[0]);
  Words seeds;
  double highest = lowest;
  for (const Cell& cell : head.cells) {
    if (!(score_of(cell) - lowest > least_gap) ||
        compare(best, {head.head, {cell}}, measure, standard).outcome !=
            Comparison::Outcome::first_better)
      continue;
    seeds.push_back(seeds_of(cell, head));
    highest = std::max(highest, score_of(cell));
  }
  if (seeds.empty()) return {};
  return fmt::format("is unstable: {} is {}{:.3g} with {}, and {:.3g} with {}", measure.metric,
                     seeds.size() > 1 ? "up to " : "", highest, first_few(seeds), lowest,
                     seeds_of(best.cells[0], head));
}

std::string doubt_of_likeness(const Entry& head, const Entry& truth) {
  const Measure excess{"excess_crps"};
  const Estimate all = head.estimate(excess);
  const double crps = truth.on_contexts({"crps"}).value;
  // With few blocks, an error that is small by luck is common.
  constexpr size_t least_dof = 9;
  if (head.dof() >= least_dof && all.value + all.half_width() <= truth_margin * crps) return {};
  const bool needs_contexts =
      head.dof() < least_dof || 2 * head.on_contexts(excess).half_width() > all.half_width();
  return fmt::format(
      "shows no clear fault, but the data cannot tell if it is within {:g}% of the truth's crps; "
      "more {} would settle it",
      100 * truth_margin,
      needs_contexts                 ? "--contexts"
      : head.data_seeds().size() > 1 ? "--data-seeds"
                                     : "--seeds");
}

}  // namespace headbench::analysis
