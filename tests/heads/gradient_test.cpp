#include "headbench/nn/training/trainer.hpp"
#include "heads/windows.hpp"
#include "plugins/ddpm/ddpm.hpp"
#include "plugins/flow-matching/flow_matching.hpp"
#include "plugins/gaussian/gaussian.hpp"
#include "plugins/mdn/mdn.hpp"
#include "plugins/mse/mse.hpp"
#include "support/catch.hpp"
#include "support/random_tiles.hpp"

using namespace headbench;
using namespace headbench::testing;

namespace {

// A decoder on an encoder, with random contexts and targets.
template <class Concrete>
struct Model {
  explicit Model(nn::Activation activation, const std::vector<double>& settings = {},
                 size_t width = 9)
      : options{.width = width, .summary = 5, .activation = activation} {
    if (!settings.empty()) {
      const hb_settings given{.numbers = settings.data()};
      Options binder(given);
      decoder.declare(binder);
    }
    decoder.build({encoder.summary_width(), options, windows.view, framing}, parameters);
    // Biases start at zero, which would put the units after a dead one exactly on ReLU's kink.
    for (const nn::Layer& layer : parameters.layers()) {
      for (size_t o = 0; o < layer.outputs; ++o)
        parameters.values()[0].data()[layer.bias + o] = 0.2F;
    }
  }

  Lanes loss(nn::Pass& pass) {
    Streams streams(Key(3));
    return decoder.loss(pass, encoder.summarise(pass, Tile(data).first(6)), data[6], streams);
  }

  double gradient_error() {
    return nn::gradient_error(parameters, [&](nn::Pass& pass) { return loss(pass); });
  }

  nn::EncoderOptions options;
  nn::Parameters parameters{Key(1)};
  nn::Encoder encoder{options, 6, 6, parameters};
  Windows windows{normals(7, Key(1)), 1, 6};
  nn::Framing framing{windows.view, 1, false};
  Concrete decoder;
  std::vector<Lanes> data = random_tile(7, 2, 2);
};

template <int Tenths>
struct ScaledGradient : heads::Mse {
  static float loss(nn::Outputs out, float target, nn::Outputs gradient) {
    const float value = Mse::loss(out, target, gradient);
    gradient[0] *= Tenths / 10.0F;
    return value;
  }
};

}  // namespace

TEST_CASE("every gradient matches finite differences") {
  using nn::DistributionDecoder;
  const auto activation = GENERATE(nn::Activation::silu, nn::Activation::relu);
  // Float32 rounding bounds the first; units that cross the kink within a step bound the second.
  const double tolerance = activation == nn::Activation::silu ? 0.01 : 0.03;
  CAPTURE(activation);
  CHECK(Model<DistributionDecoder<heads::Mse>>(activation).gradient_error() < tolerance);
  CHECK(Model<DistributionDecoder<heads::Gaussian>>(activation).gradient_error() < tolerance);
  CHECK(Model<DistributionDecoder<heads::Mdn>>(activation).gradient_error() < tolerance);
  CHECK(Model<heads::FlowMatching>(activation).gradient_error() < tolerance);
  // levels, schedule, predict, sampler, calls, clip, denoiser_width, embedding, noise_draws
  CHECK(Model<heads::Ddpm>(activation, {50, 0, 0, 0, 0, 3, 0, 0, 1}).gradient_error() < tolerance);
  CHECK(Model<heads::Ddpm>(activation, {7, 1, 1, 0, 0, 3, 20, 1, 3}).gradient_error() < tolerance);
  CHECK(Model<DistributionDecoder<ScaledGradient<5>>>(activation).gradient_error() > 0.4);
}

TEST_CASE("the gradient check raises no false alarm at ReLU's kinks, and still sees a tenth") {
  for (uint64_t trial = 0; trial < 8; ++trial) {
    Model<heads::FlowMatching> sound(nn::Activation::relu, {}, 24);
    Model<nn::DistributionDecoder<ScaledGradient<9>>> wrong(nn::Activation::relu, {}, 24);
    sound.data = wrong.data = random_tile(7, trial, 2);
    CAPTURE(trial);
    REQUIRE(sound.gradient_error() < 0.05);
    REQUIRE(wrong.gradient_error() > 0.05);
  }
}

TEST_CASE("lanes beyond the batch add no gradient") {
  Model<nn::DistributionDecoder<heads::Gaussian>> model(nn::Activation::relu);
  const auto gradient = [&] {
    std::vector<Lanes> sum(model.parameters.values().size());
    nn::Pass pass(model.parameters, sum);
    model.loss(pass);
    pass.backward(10);
    return sum;
  };
  const auto before = gradient();
  model.data[6][10] += 1;
  CHECK((gradient() == before));
  model.data[6][9] += 1;
  CHECK((gradient() != before));
}

TEST_CASE("the mixture's loss does not overflow far from all components") {
  std::vector<Lanes> outputs(15);
  std::vector<Lanes> gradient(15);
  CHECK(heads::Mdn().loss({outputs, 0}, 100, {gradient, 0}) == Approx(5000.9189).margin(5e-4));
  CHECK(gradient[0][0] == Approx(0).margin(1e-6));
  CHECK(gradient[1][0] == Approx(-100.0 / 5));
  CHECK(gradient[2][0] == Approx(-9999.0 / 5));
}

TEST_CASE("the denoiser predicts the same in sampling as in training") {
  const auto activation = GENERATE(nn::Activation::silu, nn::Activation::relu);
  const auto embedding = GENERATE(nn::Embedding::sinusoidal, nn::Embedding::learned);
  const size_t width = GENERATE(20, 130);
  nn::Parameters parameters(Key(1));
  nn::Denoiser denoiser({5, width, 70, activation, embedding}, parameters);
  denoiser.prepare_to_draw(parameters);
  auto data = random_tile(6, 2, 3);
  nn::Pass pass(parameters);
  const nn::Node share = denoiser.summary_share(pass, {Tile(data).first(5)});
  for (const size_t level : {0, 69}) {
    nn::Levels levels;
    levels.fill(level);
    const Lanes trained = denoiser.predict(pass, share, levels, data[5]).value[0];
    const Lanes sampled = denoiser.conditioned_on(pass, share)(level, data[5]);
    for (size_t lane = 0; lane < lane_count; ++lane) {
      REQUIRE(sampled[lane] == Approx(trained[lane]).margin(1e-6));
    }
  }
}
