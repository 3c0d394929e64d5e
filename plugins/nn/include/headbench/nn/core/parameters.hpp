#pragma once

#include <vector>

#include "headbench/saving.hpp"
#include "headbench/simd/random.hpp"

namespace headbench::nn {

enum class Activation { relu, silu, none };

struct LayerShape {
  size_t inputs, outputs;
  Activation activation = Activation::none;
  bool has_bias = true;
  size_t fan_in = inputs;  // sets the initial scale; larger for one part of a layer built in parts
};

// A dense layer's place among the parameters.
struct Layer : LayerShape {
  size_t weights = 0, bias = 0;  // offsets, in floats
};

// All of a model's weights in one array, so that the optimiser need not know the model.
class Parameters {
 public:
  explicit Parameters(Key key) : key_(key) {}

  // Weights start uniform within 1 / sqrt(fan_in) of zero, and biases at zero.
  Layer add(const LayerShape& shape);

  Tile values() { return values_; }
  ConstTile values() const { return values_; }
  const float* at(size_t offset) const { return values_[0].data() + offset; }

  const std::vector<Layer>& layers() const { return layers_; }

  // Without padding.
  size_t count() const;

  // The weights alone, without padding. `restore` needs the same layers to have been added.
  void save(ModelWriter& writer) const;
  void restore(ModelReader& reader);

 private:
  Key key_;
  TileBuffer values_;
  std::vector<Layer> layers_;
};

}  // namespace headbench::nn
