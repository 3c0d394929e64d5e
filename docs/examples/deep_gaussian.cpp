// A decoder with layers of its own: a hidden layer, then a mean and a deviation.
#include "headbench/nn/forecaster.hpp"
#include "headbench/nn/normal.hpp"

namespace {

using namespace headbench;

class DeepGaussian : public nn::Decoder {
 public:
  static constexpr const char* name = "deep-gaussian";
  static constexpr const char* summary = "a Gaussian behind a hidden layer of its own";
  static constexpr bool has_density = true;

  void declare(Options& options) override {
    options.number("hidden", hidden_units_, {1, 1024}, "units in the decoder's hidden layer");
  }

  void build(const nn::DecoderInputs& inputs, nn::Parameters& parameters) override {
    hidden_ = parameters.add({inputs.summary_width, hidden_units_, nn::Activation::silu});
    output_ = parameters.add({hidden_units_, 2});
  }

  Lanes loss(nn::Pass& pass, const nn::Node& encoded, const Lanes& targets,
             Streams& /*streams*/) const override {
    const nn::Node out = forward(pass, encoded);
    const Tile gradient = pass.gradient_of(out);
    Lanes losses;
    for (size_t lane = 0; lane < lane_count; ++lane) {
      const auto loss = law(out, lane).loss(targets[lane]);
      losses[lane] = loss.value;
      gradient[0][lane] = loss.by_mean;
      gradient[1][lane] = loss.by_log_deviation;
    }
    return losses;
  }

  Lanes draw(nn::Pass& pass, const nn::Node& encoded, Streams& streams) const override {
    const nn::Node out = forward(pass, encoded);
    Lanes draws = streams.normal();
    for (size_t lane = 0; lane < lane_count; ++lane) draws[lane] = law(out, lane).draw(draws[lane]);
    return draws;
  }

 private:
  nn::Node forward(nn::Pass& pass, const nn::Node& encoded) const {
    return pass.dense(output_, pass.dense(hidden_, encoded));
  }

  static nn::Normal law(const nn::Node& out, size_t lane) {
    return {out.value[0][lane], out.value[1][lane]};
  }

  size_t hidden_units_ = 32;
  nn::Layer hidden_{}, output_{};
};

}  // namespace

HEADBENCH_DECODER(DeepGaussian)
