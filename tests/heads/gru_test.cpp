#include <numbers>

#include "headbench/nn/training/trainer.hpp"
#include "headbench/simd/dense.hpp"
#include "heads/windows.hpp"
#include "plugins/nn/encoders/gru.hpp"
#include "support/catch.hpp"
#include "support/instruction_sets.hpp"
#include "support/loaded_plugin.hpp"
#include "support/random_tiles.hpp"

using namespace headbench;
using namespace headbench::testing;

namespace {

// One lane's state after reading `values`, by the equations as they are usually written.
std::vector<double> plain_gru(const nn::Parameters& parameters, ConstTile values, size_t lane) {
  const size_t units = parameters.layers()[1].inputs;
  const auto sum = [&](size_t number, const std::vector<double>& in, size_t out) {
    const nn::Layer& layer = parameters.layers()[number];
    double total = *parameters.at(layer.bias + out);
    for (size_t i = 0; i < in.size(); ++i) {
      total += in[i] * *parameters.at(layer.weights + i * simd::weight_stride(layer.outputs) + out);
    }
    return total;
  };
  std::vector<double> state(units);
  for (const Lanes& row : values) {
    const std::vector<double> value{row[lane]};
    const std::vector<double> old = state;
    const auto gate = [&](size_t out) {
      return 1 / (1 + std::exp(-sum(0, value, out) - sum(1, old, out)));
    };
    for (size_t unit = 0; unit < units; ++unit) {
      const size_t third = 2 * units + unit;
      const double fresh = std::tanh(sum(0, value, third) + gate(unit) * sum(1, old, third));
      state[unit] = std::lerp(old[unit], fresh, gate(units + unit));
    }
  }
  return state;
}

void randomise_biases(nn::Parameters& parameters) {
  for (const nn::Layer& layer : parameters.layers()) {
    for (size_t at = layer.bias; at < layer.bias + layer.outputs; ++at) {
      parameters.values()[at / lane_count][at % lane_count] =
          static_cast<float>(Key(at).uniform() - 0.5);
    }
  }
}

}  // namespace

TEST_CASE("the GRU follows its equations, and passes features on") {
  const InstructionSet set(GENERATE(from_range(instruction_sets())));
  const size_t length = GENERATE(1, 9);
  const size_t units = GENERATE(1, 19);
  CAPTURE(set.name(), length, units);
  nn::Parameters parameters(Key(1));
  const nn::Gru gru({.width = units, .depth = 1}, length, 2, parameters);
  randomise_biases(parameters);
  auto inputs = random_tile(length + 2, 2, 3);
  std::vector<Lanes> gradient(GENERATE_REF(size_t{0}, size_t{1}) * parameters.values().size());
  nn::Pass pass(parameters, gradient);
  const Tile out = gru.summarise(pass, {inputs}).value;
  for (size_t lane = 0; lane < lane_count; lane += 7) {
    const std::vector<double> state = plain_gru(parameters, Tile(inputs).first(length), lane);
    for (size_t unit = 0; unit < units; ++unit)
      REQUIRE(out[unit][lane] == Approx(state[unit]).margin(5e-6));
  }
  CHECK(std::ranges::equal(out.subspan(units), Tile(inputs).last(2)));
}

TEST_CASE("the GRU's gradient matches finite differences") {
  // Over 100 steps the gradient fades to nothing, and backpropagation stops early.
  const size_t length = GENERATE(1, 6, 100);
  nn::Parameters parameters(Key(1));
  const nn::Gru gru({.width = 5, .activation = nn::Activation::silu}, length, 2, parameters);
  randomise_biases(parameters);
  auto inputs = random_tile(length + 2, 2, 2);
  CHECK(nn::gradient_error(parameters, [&](nn::Pass& pass) {
          const nn::Node summary = gru.summarise(pass, {inputs});
          pass.gradient_of(summary)[3] = inputs[length - 1];
          Lanes losses;
          std::ranges::transform(summary.value[3], inputs[length - 1], losses.begin(),
                                 std::multiplies());
          return losses;
        }) < 0.01);
}

TEST_CASE("a head on the GRU remembers a value from four steps back") {
  std::vector<float> values = normals(20000, Key(1));
  for (size_t i = 4; i < values.size(); ++i) values[i] = 0.8F * values[i - 4] + 0.6F * values[i];
  const Windows data(values, 1, 6);
  LoadedPlugin head(
      "gaussian",
      {{"encoder", "gru"}, {"width", "12"}, {"steps", "600"}, {"learning_rate", "0.02"}});
  head.fit(data.view, data.view);
  SampleMean shortfall;
  for (size_t i = 0; i < 2000; ++i) {
    const double z = (values[i + 6] - 0.8 * values[i + 2]) / 0.6;
    const double exact = -z * z / 2 - std::log(0.6 * std::sqrt(2 * std::numbers::pi));
    shortfall.add(exact - head.log_density(data.part(i, 1), values[i + 6]));
  }
  // Without the memory it would be 0.51. A tenth of that is allowed for a short training.
  CHECK(shortfall.mean() < 0.05 + allowed_errors * shortfall.std_error());
}

TEST_CASE("the GRU refuses what it cannot do") {
  const Windows data(normals(1000, Key(1)), 1, 400);
  CHECK_THROWS_WITH(LoadedPlugin("mse", {{"encoder", "gru"}, {"depth", "0"}}),
                    CONTAINS("set depth"));
  CHECK_THROWS_WITH(
      LoadedPlugin("mse", {{"encoder", "gru"}, {"width", "1024"}}).fit(data.view, data.view),
      CONTAINS("lower --context or width"));
}
