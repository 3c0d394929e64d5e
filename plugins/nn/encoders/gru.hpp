// A gated recurrent unit (Cho et al., 2014) that reads a context from its oldest value. As in
// PyTorch, the reset gate applies after the state's matrix product.
#pragma once

#include <algorithm>

#include "headbench/simd/dense.hpp"
#include "headbench/simd/gru.hpp"
#include "mlp.hpp"

namespace headbench::nn {

// It is the first hidden layer. The features join its last state, and dense layers follow.
class Gru : public Architecture {
 public:
  Gru(const EncoderOptions& options, size_t context, size_t features, Parameters& parameters)
      : length_(context),
        features_(features),
        from_value_(parameters.add({1, 3 * options.width})),
        from_state_(parameters.add({options.width, 3 * options.width})),
        above_(options, options.width + features, options.depth - 1, parameters) {
    if (context * options.width > max_steps_times_units) {
      throw std::runtime_error("encoder=gru takes a context times a width of at most " +
                               std::to_string(max_steps_times_units) +
                               "; lower --context or width");
    }
  }

  Node summarise(Pass& pass, const Node& inputs) const final {
    return above_.summarise(pass, read(pass, inputs.value));
  }
  size_t summary_width() const final { return above_.summary_width(); }

  std::string describe() const final {
    return "gru " + std::to_string(length_ + features_) + '-' + std::to_string(from_state_.inputs) +
           above_.describe_layers();
  }

 private:
  // Training keeps a record of each step: 1.3 KB for each unit, on each thread.
  static constexpr size_t max_steps_times_units = 400'000;
  static constexpr size_t record_rows =
      5;  // for each unit: the state before, and simd::gru_step's four

  // The state after the context, followed by the features as they are.
  Node read(Pass& pass, Tile inputs) const {
    const size_t units = from_state_.inputs;
    const Node out = pass.node(units + features_);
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

  void backpropagate(const Parameters& parameters, ConstTile values, ConstTile records,
                     Tile state_gradient, float* gradient) const {
    const size_t units = from_state_.inputs;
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

  size_t length_, features_;
  Layer from_value_, from_state_;
  Mlp above_;
};

}  // namespace headbench::nn
