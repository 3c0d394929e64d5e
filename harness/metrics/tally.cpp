#include "harness/metrics/tally.hpp"

#include <algorithm>
#include <numeric>

#include "harness/statistics/blocks.hpp"

namespace headbench::metrics {

Tally::Tally(const Scorer& scorer, size_t contexts)
    : scorer_(scorer),
      contexts_(contexts),
      sums_(statistics::block_count(contexts) * scorer.term_count()) {}

void Tally::add(size_t context, std::span<const double> terms) {
  const size_t block = statistics::block_of(context, contexts_);
  double* sums = &sums_[block * terms.size()];
  std::transform(terms.begin(), terms.end(), sums, sums, std::plus());
}

Tally::Reading Tally::read(size_t metric, size_t step) const {
  const Formula& formula = scorer_.metrics()[metric].formula;
  const size_t first = step * scorer_.row_size() + scorer_.first_term(metric);
  const auto sum = [&](size_t block, size_t term) {
    return sums_[block * scorer_.term_count() + first + term];
  };
  std::vector<double> counts(statistics::block_count(contexts_));
  const size_t weight =
      step * scorer_.row_size() + (formula.of_paths ? Scorer::path_weight : Scorer::step_weight);
  for (size_t block = 0; block < counts.size(); ++block)
    counts[block] = sums_[block * scorer_.term_count() + weight];
  const double count = std::accumulate(counts.begin(), counts.end(), 0.0);
  std::vector<double> totals(formula.terms);
  std::vector<double> means(formula.terms);
  for (size_t term = 0; term < formula.terms; ++term) {
    for (size_t block = 0; block < counts.size(); ++block) totals[term] += sum(block, term);
    means[term] = totals[term] / count;
  }
  Reading reading{formula.finish(means), means};

  const auto blocks = static_cast<double>(counts.size());
  for (size_t block = 0; block < counts.size(); ++block) {
    const double others = count - counts[block];
    for (size_t term = 0; term < formula.terms; ++term) {
      means[term] = (totals[term] - sum(block, term)) / others;
    }
    reading.blocks.push_back((reading.value - formula.finish(means)) * blocks * others / count);
  }
  const double centre = std::accumulate(reading.blocks.begin(), reading.blocks.end(), 0.0) / blocks;
  for (double& block : reading.blocks) block += reading.value - centre;
  if (!std::isfinite(centre)) reading.blocks.clear();
  return reading;
}

}  // namespace headbench::metrics
