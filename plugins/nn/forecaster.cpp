#include "headbench/nn/forecaster.hpp"

#include <algorithm>

#include "headbench/nn/rollout.hpp"

namespace headbench::nn {
namespace {

// Lane i gets the `length` values from start_of(i).
template <class StartOf>
Tile gather(Pass& pass, size_t length, const StartOf& start_of) {
  // Asking for all lanes first lets their cache misses overlap.
  std::array<const float*, lane_count> starts{};
  for (size_t lane = 0; lane < lane_count; ++lane) {
    starts[lane] = start_of(lane);
    __builtin_prefetch(starts[lane]);
  }
  const Tile tile = pass.tile(length);
  for (size_t time = 0; time < length; ++time) {
    for (size_t lane = 0; lane < lane_count; ++lane) tile[time][lane] = starts[lane][time];
  }
  return tile;
}

}  // namespace

void Forecaster::declare(Options& options) {
  decoder_.declare(options);
  encoder_options_.declare(options);
  trainer_options_.declare(options);
  options.choice("feedback", feedback_, {"draw", "mean"},
                 "what a rollout feeds back; the mean understates the spread");
}

// A window gives one example for each step of its horizon.
Examples Forecaster::one_step_examples(const hb_windows& windows) const {
  const auto loss = [this, &windows](Pass& pass, const ExampleNumbers& numbers, Streams& streams) {
    const Tile values = gather(pass, windows.context + 1, [&](size_t lane) {
      const size_t window = numbers[lane] / windows.horizon;
      return context_of(windows, window).data() + numbers[lane] % windows.horizon;
    });
    const Node summary = encoder_->summarise(pass, values.first(windows.context));
    return decoder_.loss(pass, summary, values.back(), streams);
  };
  return {windows.count * windows.horizon, loss};
}

void Forecaster::fit(const Host& host, const hb_training& training) {
  key_ = Key(training.seed);
  parameters_ = Parameters(key_ / "weights");
  encoder_.emplace(encoder_options_, training.train->context, parameters_);
  decoder_.build({encoder_->summary_width(), encoder_options_, *training.train}, parameters_);
  host.record("encoder", encoder_->describe());
  host.record("parameters", std::to_string(parameters_.count()));
  train(host, trainer_options_, one_step_examples(*training.train),
        one_step_examples(*training.validation), key_, parameters_);
  decoder_.prepare_to_draw(parameters_);
}

void Forecaster::sample(const Host& host, const hb_sampling& sampling) const {
  const DrawNext draw_next = [this](Tile context, Streams& streams) {
    Pass pass(parameters_);
    return decoder_.draw(pass, encoder_->summarise(pass, context), streams);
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
    const Tile values = gather(pass, contexts.context, [&](size_t lane) {
      return context_of(contexts, first + lane % lanes).data();
    });
    Lanes targets{};
    std::copy_n(first_values + first, lanes, targets.begin());
    Streams unused(key_);
    const Lanes losses = decoder_.loss(pass, encoder_->summarise(pass, values), targets, unused);
    std::transform(losses.begin(), losses.begin() + lanes, out + first, std::negate());
  }
}

}  // namespace headbench::nn
