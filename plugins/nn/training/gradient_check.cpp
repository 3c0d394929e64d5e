#include <algorithm>
#include <cmath>
#include <numeric>
#include <tuple>
#include <utility>

#include "headbench/nn/training/trainer.hpp"
#include "headbench/simd/dense.hpp"

namespace headbench::nn {
namespace {

struct Trial {
  const char* where;
  ExampleNumbers numbers;
};

// Among 64 usual examples, a wrong branch that few take would be missed or drowned.
std::vector<Trial> trials_of(const Examples& examples, Key key) {
  std::vector<Trial> trials;
  const auto add = [&](const char* where, const auto& number_in) {
    ExampleNumbers& numbers = trials.emplace_back(Trial{where, {}}).numbers;
    for (size_t lane = 0; lane < lane_count; ++lane) numbers[lane] = number_in(lane);
  };
  add("", [&](size_t lane) { return (key / lane).below(examples.count); });

  const size_t count = std::min<size_t>(examples.count, 1 << 20);
  std::vector<std::pair<float, size_t>> sorted;
  for (size_t i = 0; i < count; ++i) {
    const size_t number = i * examples.count / count;
    if (const float value = examples.value(number); !std::isnan(value))
      sorted.emplace_back(value, number);
  }
  if (sorted.empty()) return trials;
  std::ranges::sort(sorted);
  // Lanes take turns over `length` examples from `first` on.
  const auto add_run = [&](const char* where, size_t first, size_t length) {
    add(where, [&](size_t lane) { return sorted[first + lane * length / lane_count].second; });
  };
  size_t mode = 0, most_ties = 0;
  for (size_t first = 0, end = 0; first < sorted.size(); first = end) {
    while (end < sorted.size() && sorted[end].first == sorted[first].first) ++end;
    if (end - first > most_ties) std::tie(mode, most_ties) = std::pair(first, end - first);
  }
  const size_t tail = sorted.size() / 50 + 1;
  add_run(" at the most frequent value", mode, most_ties);
  add_run(" at low values", 0, tail);
  add_run(" at high values", sorted.size() - tail, tail);
  add_run(" at the lowest value", 0, 1);
  add_run(" at the highest value", sorted.size() - 1, 1);
  return trials;
}

// Rounding spoils small steps and ReLU's kinks spoil large ones. Right beside a kink only one side
// tells the truth. So any slope within the range of these counts as right. NaN if one is not
// finite.
double closest_slope(double claimed, const auto& loss_after) {
  double least = HUGE_VAL, most = -HUGE_VAL, closest = 0;
  for (const auto& [down, up] : {std::pair(3e-3F, 3e-3F), {3e-2F, 3e-2F}, {3e-4F, 0}, {0, 3e-4F}}) {
    const double slope = (loss_after(up) - loss_after(-down)) / (down + up);
    if (!std::isfinite(slope)) return NAN;
    least = std::min(least, slope);
    most = std::max(most, slope);
    closest = std::clamp(claimed, least, most);
    if (std::abs(closest - claimed) <= 1e-3 * std::abs(closest)) break;
  }
  return closest;
}

}  // namespace

void check_gradient(const Examples& examples, Key key, Parameters& parameters) {
  for (const Trial& trial : trials_of(examples, key)) {
    const double error = gradient_error(parameters, [&](Pass& pass) {
      Streams streams(key / "noise");
      return examples.loss(pass, trial.numbers, streams);
    });
    if (error < 0.05) continue;
    throw std::runtime_error(
        "the gradient is " + std::to_string(std::lround(100 * std::min(error, 9.99))) +
        "% off the loss's finite differences" + trial.where + "; check each derivative in `loss`");
  }
}

double gradient_error(Parameters& parameters, const std::function<Lanes(Pass&)>& loss) {
  TileBuffer gradient(parameters.values().size());
  {
    Pass pass(parameters, gradient);
    loss(pass);
    pass.backward();
  }
  const auto loss_with = [&](float& weight, float value) {
    const float original = std::exchange(weight, value);
    Pass pass(parameters);
    const Lanes losses = loss(pass);
    weight = original;
    return std::accumulate(losses.begin(), losses.end(), 0.0);
  };

  double worst = 0;
  for (const Layer& layer : parameters.layers()) {
    const size_t count = (layer.inputs + layer.has_bias) * layer.outputs;
    const size_t probes = std::min<size_t>(count, 64);
    double distance = 0;
    double norm = 0;
    for (size_t probe = 0; probe < probes; ++probe) {
      // Counted from the end, where the bias is.
      const size_t index = count - 1 - probe * count / probes;
      const size_t offset = layer.weights + index % layer.outputs +
                            index / layer.outputs * simd::weight_stride(layer.outputs);
      float& weight = parameters.values()[offset / lane_count][offset % lane_count];
      const double claimed = gradient[offset / lane_count][offset % lane_count];
      const double closest =
          closest_slope(claimed, [&](float step) { return loss_with(weight, weight + step); });
      if (std::isnan(closest)) return INFINITY;
      distance = std::hypot(distance, closest - claimed);
      norm = std::hypot(norm, closest);
    }
    if (!std::isfinite(distance)) return INFINITY;
    if (distance > 0) worst = std::max(worst, distance / norm);
  }
  return worst;
}

}  // namespace headbench::nn
