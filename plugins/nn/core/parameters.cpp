#include "headbench/nn/core/parameters.hpp"

#include <algorithm>
#include <cmath>

#include "headbench/simd/dense.hpp"

namespace headbench::nn {

Layer Parameters::add(const LayerShape& shape) {
  const size_t stride = simd::weight_stride(shape.outputs);
  const size_t first = values_.size() * lane_count;
  const Layer layer{shape, first, first + shape.inputs * stride};
  values_.resize(tile_count(layer.bias + stride), Lanes{});

  float* weights = values_[0].data() + first;
  const double bound = 1 / std::sqrt(shape.fan_in);
  for (size_t in = 0; in < shape.inputs; ++in) {
    for (size_t out = 0; out < shape.outputs; ++out) {
      const double uniform = (key_ / layers_.size() / in / out).uniform();
      weights[in * stride + out] = static_cast<float>(bound * (2 * uniform - 1));
    }
  }
  return layers_.emplace_back(layer);
}

size_t Parameters::count() const {
  size_t count = 0;
  for (const Layer& layer : layers_) count += (layer.inputs + layer.has_bias) * layer.outputs;
  return count;
}

void Parameters::save(ModelWriter& writer) const {
  for (const Layer& layer : layers_) {
    std::vector<float> weights;
    for (size_t row = 0; row < layer.inputs + layer.has_bias; ++row) {
      const float* first = at(layer.weights + row * simd::weight_stride(layer.outputs));
      weights.insert(weights.end(), first, first + layer.outputs);
    }
    writer(layer.outputs, weights);
  }
}

void Parameters::restore(ModelReader& reader) {
  for (const Layer& layer : layers_) {
    size_t outputs = 0;
    std::vector<float> weights;
    reader(outputs, weights);
    const size_t rows = layer.inputs + layer.has_bias;
    ModelReader::require(outputs == layer.outputs && weights.size() == rows * outputs);
    for (size_t row = 0; row < rows; ++row) {
      std::copy_n(&weights[row * outputs], outputs,
                  values_[0].data() + layer.weights + row * simd::weight_stride(outputs));
    }
  }
}

}  // namespace headbench::nn
