#include "headbench/nn/training/trainer.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "optimiser.hpp"

namespace headbench::nn {
namespace {

constexpr size_t max_validation_examples = 8192;
constexpr size_t validation_rounds = 16;

// Means over eighths of the examples, which for few examples are stretches of time.
struct Losses {
  static constexpr size_t count = 8;
  std::array<double, count> parts{};

  double mean() const { return std::accumulate(parts.begin(), parts.end(), 0.0) / count; }

  // Of the mean gain over other losses.
  double std_error_against(const Losses& others) const {
    double squares = 0;
    for (size_t i = 0; i < parts.size(); ++i)
      squares += std::pow(others.parts[i] - parts[i] - (others.mean() - mean()), 2);
    return std::sqrt(squares / count / (count - 1));
  }
};

// Every round sees the same examples and noise, so only the weights make a difference.
Losses validation_losses(const Host& host, const Examples& examples, Key key,
                         const Parameters& parameters) {
  std::vector<Lanes> tiles(tile_count(std::min(examples.count, max_validation_examples)));
  const size_t used = tiles.size() * lane_count;
  host.parallel_for(tiles.size(), [&](size_t tile) {
    ExampleNumbers numbers;
    for (size_t lane = 0; lane < lane_count; ++lane) {
      const size_t index = tile * lane_count + lane;
      numbers[lane] = examples.count > used ? (key / index).below(examples.count)
                                            : index * examples.count / used;
    }
    Streams streams(key / "noise" / tile);
    Pass pass(parameters);
    tiles[tile] = examples.loss(pass, numbers, streams);
  });
  Losses losses;
  const size_t per_part = used / losses.parts.size();
  for (size_t i = 0; i < used; ++i)
    losses.parts[i / per_part] +=
        tiles[i / lane_count][i % lane_count] / static_cast<double>(per_part);
  return losses;
}

struct Best {
  Parameters parameters;
  TrainingFacts facts = {};
};

Best train_and_validate(const Host& host, const TrainerOptions& options, const Examples& training,
                        const Examples& validation, Key key, const Parameters& initial) {
  Optimiser optimiser(host, options, initial);
  Best best{initial};
  Losses best_losses;
  size_t rounds_without_gain = 0;
  for (size_t round = 1; round <= validation_rounds; ++round) {
    // Rounds grow longer, since a small dataset is overfitted early.
    const double share =
        std::pow(static_cast<double>(round) / validation_rounds, options.is_cautious ? 4 : 2);
    const auto last = static_cast<size_t>(share * static_cast<double>(options.steps));
    if (optimiser.updates() == last) continue;
    optimiser.advance(last, training, key / "batch");
    const Losses losses =
        validation_losses(host, validation, key / "validation", optimiser.result());
    const double margin = options.is_cautious && best.facts.best_update > 0
                              ? losses.std_error_against(best_losses) / 2
                              : 0;
    if (losses.mean() + margin < best.facts.validation_loss) {
      best = {optimiser.result(), {.best_update = last, .validation_loss = losses.mean()}};
      best_losses = losses;
      rounds_without_gain = 0;
    } else if (losses.mean() < best.facts.validation_loss) {
      rounds_without_gain = 0;
    } else if (++rounds_without_gain == options.patience) {
      break;
    }
  }
  if (best.facts.best_update == 0) throw std::runtime_error("the validation loss was never finite");
  best.facts.updates = optimiser.updates();
  return best;
}

}  // namespace

void TrainerOptions::declare(Options& options) {
  options.number("steps", steps, {1, 1e8}, "updates of the weights");
  options.number("batch", batch, {1, 65536}, "examples in an update, drawn with replacement");
  options.number("learning_rate", learning_rate, {1e-8, 1}, "at first; it falls to 0 on a cosine");
  options.number("weight_decay", weight_decay, {0, 10}, "AdamW's decoupled decay");
  options.number("clip_norm", clip_norm, {0, 1e6}, "largest norm of a gradient; 0 for no limit");
  options.number("average", average, {0, 1e6},
                 "updates in a moving average of the weights; 0 for none");
  options.number("patience", patience, {0, validation_rounds},
                 "stop after so many validations without a gain; 0 never stops");
  options.choice("check_gradient", check_gradient, {"no", "yes"},
                 "fail unless it matches finite differences");
}

TrainingFacts train(const Host& host, const TrainerOptions& options, const hb_training& training,
                    const ExamplesOf& examples_of, Key key, Parameters& parameters) {
  Best best = train_and_validate(host, options, examples_of(*training.train),
                                 examples_of(*training.validation), key, parameters);
  if (training.all) {
    Optimiser optimiser(host, options, parameters);
    optimiser.advance(best.facts.best_update, examples_of(*training.all), key / "batch");
    best.parameters = optimiser.result();
  }
  parameters = std::move(best.parameters);
  if (options.check_gradient) {
    check_gradient(examples_of(*training.train), key / "check", parameters);
  }
  return best.facts;
}

}  // namespace headbench::nn
