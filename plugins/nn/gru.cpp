#include "headbench/nn/gru.hpp"

#include <algorithm>
#include <stdexcept>
#include <string>

#include "headbench/simd/dense.hpp"
#include "headbench/simd/gru.hpp"

namespace headbench::nn {
namespace {

// Training keeps a record of each step: 1.3 KB for each unit, on each thread.
constexpr size_t max_steps_times_units = 400'000;
constexpr size_t record_rows = 5;  // for each unit: the state before, and simd::gru_step's four

}  // namespace

Gru::Gru(size_t length, size_t width, Parameters& parameters)
    : length_(length),
      from_value_(parameters.add({1, 3 * width})),
      from_state_(parameters.add({width, 3 * width})) {
  if (length * width > max_steps_times_units) {
    throw std::runtime_error("encoder=gru takes a context times a width of at most " +
                             std::to_string(max_steps_times_units) + "; lower --context or width");
  }
}

Node Gru::read(Pass& pass, Tile inputs) const {
  const size_t units = width();
  const Node out = pass.node(units + inputs.size() - length_);
  std::ranges::copy(inputs.subspan(length_), out.value.subspan(units).begin());
  const size_t record_size = record_rows * units;
  const Tile records = pass.tile((pass.is_learning() ? length_ : 1) * record_size);
  const Tile from_value = pass.tile(3 * units);
  const auto record_at = [&](size_t time) {
    return records.subspan(pass.is_learning() ? time * record_size : 0, record_size);
  };
  const auto apply = [&](const Layer& layer, ConstTile in, Tile sums) {
    const Parameters& parameters = pass.parameters();
    simd::dense({parameters.at(layer.weights), parameters.at(layer.bias)}, in, sums);
  };
  std::ranges::fill(records.first(units), Lanes{});
  for (size_t time = 0; time < length_; ++time) {
    const Tile state = record_at(time).first(units);
    const Tile gates = record_at(time).subspan(units);
    apply(from_value_, inputs.subspan(time, 1), from_value);
    apply(from_state_, state, gates.first(3 * units));
    simd::gru_step(from_value, state, gates,
                   (time + 1 < length_ ? record_at(time + 1) : out.value).first(units));
  }
  if (!pass.is_learning()) return out;
  pass.on_backward(out, [=, this, &pass](float* gradient) {
    backpropagate(pass.parameters(), inputs, records, out.gradient.first(units), gradient);
  });
  return out;
}

void Gru::backpropagate(const Parameters& parameters, ConstTile values, ConstTile records,
                        Tile state_gradient, float* gradient) const {
  const size_t units = width();
  Pass scratch(parameters);
  const Tile by_value_sums = scratch.tile(3 * units);
  const Tile by_state_sums = scratch.tile(3 * units);
  const auto add = [&](const Layer& layer, ConstTile in, ConstTile by_sums, Tile by_in) {
    simd::dense_backward(parameters.at(layer.weights), in, by_sums,
                         {gradient + layer.weights, gradient + layer.bias, by_in});
  };
  for (size_t time = length_; time-- > 0;) {
    const ConstTile record = records.subspan(time * record_rows * units, record_rows * units);
    if (!simd::gru_step_backward(record.first(units), record.subspan(units), state_gradient,
                                 by_value_sums, by_state_sums)) {
      return;
    }
    add(from_value_, values.subspan(time, 1), by_value_sums, {});
    add(from_state_, record.first(units), by_state_sums, state_gradient);
  }
}

}  // namespace headbench::nn
