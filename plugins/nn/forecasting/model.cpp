#include "headbench/nn/forecasting/model.hpp"

#include <algorithm>

#include "headbench/nn/encoders/inputs.hpp"

namespace headbench::nn {

void Model::fit(const Host& host, const hb_training& training) {
  key_ = Key(training.seed);
  parameters_ = Parameters(key_ / "weights");
  build(final_windows(training), steps_ahead(strategy_, *training.train), parameters_);
  record_facts(host);
  host.record("parameters", std::to_string(parameters_.count()));
  train(host, trainer_, training, path_examples(std::bind_front(&Model::loss, this), strategy_),
        key_, parameters_);
  prepare_to_draw(parameters_);
}

void Model::sample(const Host& host, const hb_sampling& sampling) const {
  const DrawPath draw_path = std::bind_front(&Model::draw, this);
  switch (strategy_) {
    case Strategy::rollout:
      return roll_out(host, sampling, parameters_, draw_path);
    case Strategy::rollout_on_mean:  // by the key of the model, so that the mean is its property
      return roll_out(host, sampling, parameters_, draw_path, key_ / "mean");
    case Strategy::whole_horizon:
      return draw_whole_paths(host, sampling, parameters_, draw_path);
  }
}

void negated_losses(const hb_windows& contexts, const float* first_values,
                    const Parameters& parameters, const PathLoss& loss, float* out) {
  for (size_t first = 0; first < contexts.count; first += lane_count) {
    const size_t lanes = std::min(lane_count, contexts.count - first);
    Pass pass(parameters);
    Places places{};
    for (size_t lane = 0; lane < lanes; ++lane) places[lane].window = first + lane;
    const Tile context = gather_values(pass, contexts, places, contexts.context);
    Lanes targets{};
    std::copy_n(first_values + first, lanes, targets.begin());
    Streams unused(Key(0));
    const Lanes losses =
        loss(pass, with_features(pass, context, contexts, places, 1), {&targets, 1}, unused);
    std::transform(losses.begin(), losses.begin() + lanes, out + first, std::negate());
  }
}

}  // namespace headbench::nn
