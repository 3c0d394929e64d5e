#include "harness/analysis/entry.hpp"

#include "harness/statistics/blocks.hpp"

namespace headbench::analysis {
namespace {

// By data seed.
std::map<uint64_t, double> cell_counts(const Entry& entry) {
  std::map<uint64_t, double> counts;
  for (const Cell& cell : entry.cells) counts[cell.key.data_seed] += 1;
  return counts;
}

// The scatter between data seeds holds all the noise, but a few of them may agree by luck, and the
// part from the contexts is known well.
Estimate over_data_seeds(const Estimate& on_contexts, std::span<const double> runs) {
  const Estimate between = statistics::mean_of_independent(runs);
  if (on_contexts.half_width() >= between.half_width()) return on_contexts;
  return {on_contexts.value, between.std_error, between.dof};
}

Estimate with_training_noise(const Estimate& estimate, const Entry& entry, const Measure& measure) {
  return entry.is_truth() ? estimate
                          : statistics::with_seed_variation(estimate, entry.runs(measure));
}

std::vector<double> minus(std::vector<double> values, const std::vector<double>& others) {
  if (values.size() != others.size()) return {};
  std::ranges::transform(values, others, values.begin(), std::minus());
  return values;
}

}  // namespace

bool diverges(const Cell& cell) {
  constexpr double most_ranges = 0.25;  // that such draws alone may give as a standard deviation
  const MetricScores* wild = cell.scores().metric("wild_mass");
  return wild && wild->terms.size() > 1 && wild->terms[1] > most_ranges * most_ranges;
}

const Cell* Entry::failed_cell() const {
  const auto failed = std::ranges::find_if(cells, &Cell::failure);
  return failed == cells.end() ? nullptr : &*failed;
}

std::string Entry::unranked() const {
  for (const Cell& cell : cells) {
    if (!cell.scores().unranked.empty()) return cell.scores().unranked;
  }
  return lack;
}

bool Entry::diverges() const { return std::ranges::any_of(cells, analysis::diverges); }

std::set<uint64_t> Entry::data_seeds() const {
  std::set<uint64_t> seeds;
  for (const Cell& cell : cells) seeds.insert(cell.key.data_seed);
  return seeds;
}

size_t Entry::seed_count() const {
  std::set<int64_t> seeds;
  for (const Cell& cell : cells) seeds.insert(cell.key.seed);
  return seeds.size();
}

Estimate Entry::on_contexts(const Measure& measure) const {
  const std::map<uint64_t, double> counts = cell_counts(*this);
  const auto data_seeds = static_cast<double>(counts.size());
  Estimate mean{0, 0, static_cast<double>(dof())};
  for (const Cell& cell : cells) {
    const Score* score = cell.scores().find(measure);
    if (!score) return {};
    // Seeds share their contexts, so only more data seeds shrink the error from those.
    const double parts = counts.at(cell.key.data_seed) * data_seeds;
    mean.value += score->value / parts;
    mean.std_error += score->std_error / parts / std::sqrt(data_seeds);
  }
  return mean;
}

Estimate Entry::estimate(const Measure& measure) const {
  const Estimate mean = on_contexts(measure);
  if (std::isnan(mean.std_error)) return mean;
  return data_seeds().size() > 1 ? over_data_seeds(mean, runs(measure))
                                 : with_training_noise(mean, *this, measure);
}

std::vector<double> Entry::runs(const Measure& measure) const {
  const std::map<uint64_t, double> counts = cell_counts(*this);
  std::vector<double> values(counts.size() > 1 ? counts.size() : cells.size());
  for (size_t i = 0; i < cells.size(); ++i) {
    const Score* score = cells[i].scores().find(measure);
    if (!score) return {};
    if (counts.size() == 1) {
      values[i] = score->value;
    } else {
      const auto own = counts.find(cells[i].key.data_seed);
      values[std::distance(counts.begin(), own)] += score->value / own->second;
    }
  }
  return values;
}

std::vector<double> Entry::blocks(const std::string& metric) const {
  const std::map<uint64_t, double> counts = cell_counts(*this);
  std::vector<double> means;
  for (const Cell& cell : cells) {
    const MetricScores* own = cell.scores().metric(metric);
    if (!own || (&cell != cells.data() && own->blocks.size() != means.size())) return {};
    means.resize(own->blocks.size());
    const double weight = 1 / (counts.at(cell.key.data_seed) * static_cast<double>(counts.size()));
    for (size_t block = 0; block < means.size(); ++block)
      means[block] += weight * own->blocks[block];
  }
  return means;
}

Goal Entry::goal(const std::string& metric) const {
  Goal goal;
  for (const Cell& cell : cells) {
    const MetricScores* scores = cell.scores().metric(metric);
    if (scores && goal.kind != Goal::Kind::incomparable) goal = scores->goal;
  }
  return goal;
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

std::vector<double> block_differences(const Entry& a, const Entry& b, const Measure& measure) {
  if (!measure.is_overall()) return {};
  return minus(a.blocks(measure.metric), b.blocks(measure.metric));
}

Estimate difference(const Entry& a, const Entry& b, const Measure& measure) {
  const Estimate first = a.on_contexts(measure), second = b.on_contexts(measure);
  Estimate gap{first.value - second.value, std::hypot(first.std_error, second.std_error),
               first.dof};
  if (const std::vector<double> blocks = block_differences(a, b, measure); !blocks.empty())
    gap.std_error = statistics::mean_of_blocks(blocks, a.dof()).std_error;
  if (std::isnan(gap.std_error)) return gap;
  if (a.data_seeds().size() > 1 && a.data_seeds() == b.data_seeds())
    return over_data_seeds(gap, minus(a.runs(measure), b.runs(measure)));
  return with_training_noise(with_training_noise(gap, a, measure), b, measure);
}

}  // namespace headbench::analysis
