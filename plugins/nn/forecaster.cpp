#include "headbench/nn/forecaster.hpp"

#include <algorithm>

#include "headbench/nn/rollout.hpp"

namespace headbench::nn {

void Forecaster::declare(Options& options) {
  decoder_.declare(options);
  encoder_options_.declare(options);
  trainer_options_.declare(options);
  options.choice("feedback", feedback_, {"draw", "mean"},
                 "what a rollout feeds back; the mean understates the spread");
}

Node Forecaster::summarise(Pass& pass, Tile context, const hb_windows& windows,
                           const Places& places) const {
  return encoder_->summarise(pass, with_features(pass, context, windows, places, 1));
}

// A window gives one example for each step of its horizon.
Examples Forecaster::one_step_examples(const hb_windows& windows) const {
  const auto loss = [this, &windows](Pass& pass, const ExampleNumbers& numbers, Streams& streams) {
    Places places;
    for (size_t lane = 0; lane < lane_count; ++lane) {
      places[lane] = {numbers[lane] / windows.horizon, numbers[lane] % windows.horizon};
    }
    const Tile values = gather_values(pass, windows, places, 0, windows.context + 1);
    const Node summary = summarise(pass, values.first(windows.context), windows, places);
    if (const float jitter = decoder_.target_jitter(); jitter > 0) {
      std::ranges::transform(values.back(), streams.normal(), values.back().begin(),
                             [=](float target, float normal) { return target + jitter * normal; });
    }
    return decoder_.loss(pass, summary, values.back(), streams);
  };
  return {windows.count * windows.horizon, loss};
}

void Forecaster::fit(const Host& host, const hb_training& training) {
  key_ = Key(training.seed);
  parameters_ = Parameters(key_ / "weights");
  encoder_.emplace(encoder_options_, *training.train, 1, parameters_);
  decoder_.build({encoder_->summary_width(), encoder_options_, final_windows(training)},
                 parameters_);
  host.record("encoder", encoder_->describe());
  host.record("parameters", std::to_string(parameters_.count()));
  train(
      host, trainer_options_, training,
      [this](const hb_windows& windows) { return one_step_examples(windows); }, key_, parameters_);
  decoder_.prepare_to_draw(parameters_);
}

void Forecaster::sample(const Host& host, const hb_sampling& sampling) const {
  const DrawNext draw_next = [&](Tile context, const Places& places, Streams& streams) {
    Pass pass(parameters_);
    return decoder_.draw(pass, summarise(pass, context, *sampling.contexts, places), streams);
  };
  if (feedback_ == Feedback::mean) {
    roll_out_on_mean(host, sampling, draw_next, key_);
  } else {
    roll_out(host, sampling, draw_next);
  }
}

void Forecaster::negated_loss(const hb_windows& contexts, const float* first_values,
                              float* out) const {
  for (size_t first = 0; first < contexts.count; first += lane_count) {
    const size_t lanes = std::min(lane_count, contexts.count - first);
    Pass pass(parameters_);
    Places places{};
    for (size_t lane = 0; lane < lanes; ++lane) places[lane].window = first + lane;
    const Tile values = gather_values(pass, contexts, places, 0, contexts.context);
    Lanes targets{};
    std::copy_n(first_values + first, lanes, targets.begin());
    Streams unused(key_);
    const Lanes losses =
        decoder_.loss(pass, summarise(pass, values, contexts, places), targets, unused);
    std::transform(losses.begin(), losses.begin() + lanes, out + first, std::negate());
  }
}

}  // namespace headbench::nn
