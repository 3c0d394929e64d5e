#include "headbench/nn/forecasting/ensemble.hpp"

#include "inputs/lanes.hpp"

namespace headbench::nn {
namespace {

constexpr size_t usual_members = 4;
// Users' files hold every version that was released, so `restore` must go on reading each.
constexpr uint32_t saved_version = 1;

// Whole quantiles learn from several steps of each window, and so need fewer, and a firmer hand.
TrainerOptions settled(TrainerOptions options, const Framing& framing, bool is_whole_and_real) {
  const auto settle = []<class Number>(Number& option, Number value) {
    if (option == automatic<Number>) option = value;
  };

  settle(options.steps,
         is_whole_and_real ? std::clamp<size_t>(framing.value_count / 30, 1000, 2500) : 4000);
  settle(options.batch, size_t{is_whole_and_real ? 128U : 256U});
  settle(options.weight_decay, is_whole_and_real ? 1 : 0.0001);
  settle(options.average, framing.is_real ? options.steps / 10 : 0);
  options.is_cautious = framing.has_little_data();
  return options;
}

}  // namespace

void Ensemble::declare(Options& options, std::unique_ptr<Model> (*make)()) {
  models_.emplace_back(make())->declare(options);
  options.number("members", asked_members_, {1, 64},
                 "networks in an ensemble, each from its own seed");
  while (models_.size() < (asked_members_ == automatic<size_t> ? usual_members : asked_members_)) {
    Options same = options.again();
    models_.emplace_back(make())->declare(same);
  }
}

void Ensemble::fit(const Host& host, const hb_training& training) {
  key_ = Key(training.seed);
  const Strategy strategy = models_[0]->strategy;
  const hb_windows& windows = final_windows(training);
  framing_.emplace(windows, steps_ahead(strategy, windows), strategy != Strategy::whole_horizon);
  framing_->keeps_bounds |= strategy == Strategy::quantiles;
  const bool is_whole_and_real = strategy == Strategy::quantiles && framing_->is_real;
  if (asked_members_ == automatic<size_t> && !is_whole_and_real) models_.resize(1);

  const TrainerOptions options = settled(models_[0]->training, *framing_, is_whole_and_real);
  parameters_.assign(models_.size(), Parameters(key_));
  std::vector<TrainingFacts> facts(models_.size());
  host.parallel_for(models_.size(), [&](size_t member) {
    Model& model = *models_[member];
    const Key key = member == 0 ? key_ : key_ / "member" / member;
    Parameters& parameters = parameters_[member] = Parameters(key / "weights");
    model.build(windows, *framing_, parameters);
    TrainerOptions own = options;
    own.check_gradient &= member == 0;  // the others have the same loss
    facts[member] =
        train(host, own, training, path_examples(std::bind_front(&Model::loss, &model), *framing_),
              key, parameters);
    model.prepare_to_draw(parameters);
  });
  models_[0]->record_facts(host);
  host.record("updates", std::to_string(facts[0].updates));
  host.record("best_update", std::to_string(facts[0].best_update));
  host.record("validation_loss", std::to_string(facts[0].validation_loss));
  host.record("parameters", std::to_string(models_.size() * parameters_[0].count()));
  host.record("members", std::to_string(models_.size()));
  host.record("frames", framing_->is_local ? "local" : "shared");
  if (strategy == Strategy::quantiles)
    quantile_paths_.emplace(host, *framing_, members(&Model::draw), windows, key_ / "ranks");
}

void Ensemble::save(const Host& /*host*/, ModelWriter& writer) const {
  writer(saved_version, models_.size());
  framing_->save(writer);
  for (const Parameters& parameters : parameters_) parameters.save(writer);
  if (quantile_paths_) quantile_paths_->save(writer);
}

void Ensemble::restore(const Host& /*host*/, const hb_training& training, ModelReader& reader) {
  uint32_t version = 0;
  size_t members = 0;
  reader(version, members);
  if (version > saved_version)
    throw std::runtime_error("the model was saved by a newer toolkit; upgrade or rebuild the head");
  ModelReader::require(members > 0 && members <= models_.size());
  key_ = Key(training.seed);
  framing_.emplace(reader);
  models_.resize(members);
  parameters_.assign(members, Parameters(key_));
  for (size_t member = 0; member < members; ++member) {
    models_[member]->build(final_windows(training), *framing_, parameters_[member]);
    parameters_[member].restore(reader);
    models_[member]->prepare_to_draw(parameters_[member]);
  }
  if (models_[0]->strategy == Strategy::quantiles) quantile_paths_.emplace(reader);
}

std::vector<Member> Ensemble::members(const Draw& draw) const {
  std::vector<Member> all;
  all.reserve(models_.size());
  for (size_t member = 0; member < models_.size(); ++member)
    all.push_back({parameters_[member], std::bind_front(draw, std::cref(*models_[member]))});
  return all;
}

void Ensemble::sample(const Host& host, const hb_sampling& sampling) const {
  const std::vector<Member> all = members(&Model::draw);
  const Drawing drawing{host, sampling, *framing_, all};
  switch (models_[0]->strategy) {
    case Strategy::rollout:
      return roll_out(drawing);
    case Strategy::rollout_on_mean:  // by the key of the model, so that the mean is its property
      return roll_out(drawing, key_ / "mean");
    case Strategy::whole_horizon:
      return draw_whole_paths(drawing);
    case Strategy::quantiles:
      return quantile_paths_->draw(drawing);
  }
}

void Ensemble::log_density(const hb_windows& contexts, const float* first_values,
                           const LogDensity& of_model, float* out) const {
  for (size_t first = 0; first < contexts.count; first += lane_count) {
    const size_t lanes = std::min(lane_count, contexts.count - first);
    Places places{};
    for (size_t lane = 0; lane < lanes; ++lane) places[lane].window = first + lane;
    Lanes values{};
    std::copy_n(first_values + first, lanes, values.begin());
    Pass pass(parameters_[0]);
    const Batch batch(pass, *framing_, contexts, places,
                      gather(pass, contexts.values, contexts, places, contexts.context));
    const Frame frame = batch.frame(0);
    TileBuffer densities;
    for (size_t member = 0; member < models_.size(); ++member) {
      Pass own(parameters_[member]);
      densities.push_back(
          of_model(*models_[member], own, batch, (values - frame.location) / frame.scale));
    }
    for (size_t lane = 0; lane < lanes; ++lane) {
      const float highest = (*std::ranges::max_element(
          densities, {}, [&](const Lanes& row) { return row[lane]; }))[lane];
      float sum = 0;
      for (const Lanes& row : densities)
        sum += row[lane] == highest ? 1 : std::exp(row[lane] - highest);
      out[first + lane] =
          highest + std::log(sum / static_cast<float>(densities.size()) / frame.scale[lane]);
    }
  }
}

}  // namespace headbench::nn
