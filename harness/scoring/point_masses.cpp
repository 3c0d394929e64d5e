#include "harness/scoring/point_masses.hpp"

namespace headbench::scoring {
namespace {

// Fewer than three can tie by rounding.
size_t most_on_one_value(std::vector<double> values) {
  std::ranges::sort(values);
  size_t most = 0;
  for (size_t i = 1, run = 1; i < values.size(); ++i) {
    run = values[i] == values[i - 1] ? run + 1 : 1;
    most = std::max(most, run);
  }
  return most < 3 ? 0 : most;
}

}  // namespace

void PointMasses::add(const Task& task, const Chunk& chunk, const Draws& draws) {
  std::vector<double> first_step(draws.per_context);
  for (size_t i = 0; i < chunk.count; ++i) {
    for (size_t draw = 0; draw < first_step.size(); ++draw)
      first_step[draw] = draws.of(i)[draw * draws.horizon];
    tied_draws_ +=
        static_cast<double>(most_on_one_value(first_step)) / static_cast<double>(first_step.size());
    const size_t row = chunk.set.starts[chunk.first + i] + task.sizes().window.lead();
    const double value = task.dataset().table.target[row];
    if (std::isfinite(value)) observed_.push_back(value);
  }
}

std::string PointMasses::owner() const {
  const auto contexts = static_cast<double>(observed_.size());
  // Readings that are merely rounded put less than this on one value.
  if (static_cast<double>(most_on_one_value(observed_)) > 0.1 * contexts) return "the data has";
  return tied_draws_ > 0.01 * contexts ? "its draws have" : "";
}

}  // namespace headbench::scoring
