// HEADBENCH_DECODER(Class) makes a head from a Decoder or PathDecoder with `name` and `summary`, by
// adding the shared encoder, trainer and rollout. A Decoder whose loss is its negative log density
// says `static constexpr bool has_density = true`.
#pragma once

#include <optional>

#include "headbench/nn/forecasting/decoder.hpp"
#include "headbench/nn/forecasting/model.hpp"

namespace headbench::nn {

template <class Concrete>
class Forecaster final : public Model {
 public:
  static constexpr const char* name = Concrete::name;
  static constexpr const char* summary = Concrete::summary;

  void declare(Options& options) {
    decoder_->declare(options);
    encoder_options_.declare(options);
    trainer_ = decoder_->default_training();
    trainer_.declare(options);
    strategy_ = Strategy::rollout;
    options.choice("feedback", strategy_, {"draw", "mean"},
                   "what a rollout feeds back; the mean understates the spread");
    if (decoder_->spans_horizon()) strategy_ = Strategy::whole_horizon;
  }

  void build(const hb_windows& train, size_t ahead, Parameters& parameters) override {
    encoder_.emplace(encoder_options_, train, ahead, parameters);
    decoder_->build({encoder_->summary_width(), encoder_options_, train, ahead}, parameters);
  }

  void record_facts(const Host& host) const override {
    host.record("encoder", encoder_->describe());
  }

  Lanes loss(Pass& pass, Tile inputs, ConstTile future, Streams& streams) const override {
    return decoder_->path_loss(pass, encoder_->summarise(pass, inputs), future, streams);
  }

  void prepare_to_draw(const Parameters& trained) override { decoder_->prepare_to_draw(trained); }

  Tile draw(Pass& pass, Tile inputs, Streams& streams) const override {
    return decoder_->draw_path(pass, encoder_->summarise(pass, inputs), streams);
  }

  void log_density(const hb_windows& contexts, const float* first_values, float* out) const
    requires(Concrete::has_density)
  {
    static_assert(std::derived_from<Concrete, Decoder>, "a density is that of the next value");
    const auto without_jitter = [&](Pass& pass, Tile inputs, ConstTile future, Streams& streams) {
      const auto& decoder = static_cast<const Decoder&>(*decoder_);
      return decoder.loss(pass, encoder_->summarise(pass, inputs), future[0], streams);
    };
    negated_losses(contexts, first_values, parameters(), without_jitter, out);
  }

 private:
  std::unique_ptr<PathDecoder> decoder_ = std::make_unique<Concrete>();
  EncoderOptions encoder_options_;
  std::optional<Encoder> encoder_;
};

}  // namespace headbench::nn

#define HEADBENCH_DECODER(...) HEADBENCH_HEAD(::headbench::nn::Forecaster<__VA_ARGS__>)
