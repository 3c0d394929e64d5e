// HEADBENCH_DECODER(Class) makes a head from a Decoder or PathDecoder with `name` and `summary`, by
// adding the shared encoder, trainer and rollout. A Decoder whose loss is its negative log density
// says `static constexpr bool has_density = true`.
#pragma once

#include <optional>

#include "headbench/nn/forecasting/decoder.hpp"
#include "headbench/nn/forecasting/ensemble.hpp"

namespace headbench::nn {

template <class Concrete>
class Forecaster final : public Model {
 public:
  static constexpr const char* name = Concrete::name;
  static constexpr const char* summary = Concrete::summary;
  static constexpr bool reads_training = Concrete::reads_training;

  void declare(Options& options) override {
    decoder_->declare(options);
    encoder_options_.declare(options);
    training = decoder_->default_training();
    training.declare(options);
    strategy = Strategy::rollout;
    options.choice("feedback", strategy, {"draw", "mean"},
                   "what a rollout feeds back; the mean understates the spread");
    options.for_sampling();
    if (decoder_->strategy() != Strategy::rollout) strategy = decoder_->strategy();
  }

  void build(const hb_windows& train, const Framing& framing, Parameters& parameters) override {
    encoder_.emplace(encoder_options_, framing.input_count, framing.recent, parameters);
    decoder_->build({encoder_->summary_width(), encoder_options_, train, framing}, parameters);
  }

  void record_facts(const Host& host) const override {
    host.record("encoder", encoder_->describe());
  }

  Lanes loss(Pass& pass, const Batch& batch, Streams& streams) const override {
    return decoder_->path_loss(pass, encoder_->summarise(pass, batch.inputs()), batch, streams);
  }

  void prepare_to_draw(const Parameters& trained) override { decoder_->prepare_to_draw(trained); }

  Tile draw(Pass& pass, const Batch& batch, Streams& streams) const override {
    return decoder_->draw_path(pass, encoder_->summarise(pass, batch.inputs()), batch, streams);
  }

  Lanes log_density(Pass& pass, const Batch& batch, const Lanes& values) const
    requires(Concrete::has_density)
  {
    static_assert(std::derived_from<Concrete, Decoder>, "a density is that of the next value");
    Streams unused(Key(0));
    Lanes densities = static_cast<const Decoder&>(*decoder_).loss(
        pass, encoder_->summarise(pass, batch.inputs()), values, unused);
    for (float& loss : densities) loss = -loss;
    return densities;
  }

 private:
  std::unique_ptr<PathDecoder> decoder_ = std::make_unique<Concrete>();
  EncoderOptions encoder_options_;
  std::optional<Encoder> encoder_;
};

}  // namespace headbench::nn

#define HEADBENCH_DECODER(...) HEADBENCH_MODEL(::headbench::nn::Forecaster<__VA_ARGS__>)
