#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "headbench/nn/training/trainer.hpp"
#include "headbench/simd/dense.hpp"

namespace headbench::nn {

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
      // Rounding spoils small steps and ReLU's kinks spoil large ones. Right beside a kink only one
      // side tells the truth. So any slope within the range of these counts as right.
      const auto slope = [&](float down, float up) {
        return (loss_with(weight, weight + up) - loss_with(weight, weight - down)) / (down + up);
      };
      const auto [least, most] =
          std::minmax({slope(3e-2F, 3e-2F), slope(3e-3F, 3e-3F), slope(3e-4F, 0), slope(0, 3e-4F)});
      if (!std::isfinite(most - least)) return INFINITY;
      const double closest = std::clamp(claimed, least, most);
      distance = std::hypot(distance, closest - claimed);
      norm = std::hypot(norm, closest);
    }
    if (!std::isfinite(distance)) return INFINITY;
    if (distance > 0) worst = std::max(worst, distance / norm);
  }
  return worst;
}

}  // namespace headbench::nn
