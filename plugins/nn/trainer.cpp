#include "headbench/nn/trainer.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "headbench/nn/gradient_check.hpp"
#include "headbench/simd/activation.hpp"
#include "headbench/simd/adamw.hpp"

namespace headbench::nn {
namespace {

constexpr size_t max_gradient_parts = 16;
constexpr size_t max_validation_examples = 8192;
constexpr size_t validation_rounds = 16;
constexpr size_t rows_per_update_task = 128;

class Optimiser {
 public:
  Optimiser(const Host& host, const TrainerOptions& options, Parameters& parameters)
      : host_(host),
        options_(options),
        parameters_(parameters),
        means_(parameters.values().size()),
        squares_(means_),
        parts_(std::min(max_gradient_parts, tile_count(options.batch)), means_) {}

  // The batch is cut into parts by its size alone, so their sum is the same on any thread count.
  void take_gradient(const Examples& examples, Key key) {
    host_.parallel_for(parts_.size(), [&](size_t part) {
      std::ranges::fill(std::as_writable_bytes(Tile(parts_[part])), std::byte{});
      for (size_t tile = part; tile < tile_count(options_.batch); tile += parts_.size()) {
        ExampleNumbers numbers;
        for (size_t lane = 0; lane < lane_count; ++lane) {
          numbers[lane] = (key / 0 / tile / lane).below(examples.count);
        }
        Streams streams(key / 1 / tile);
        Pass pass(parameters_, parts_[part]);
        examples.loss(pass, numbers, streams);
        pass.backward(std::min(lane_count, options_.batch - tile * lane_count));
      }
    });
  }

  // `number` counts from 1.
  void update(size_t number) {
    const auto batch = static_cast<double>(options_.batch);
    const double norm = sum_parts() / batch;
    if (!std::isfinite(norm)) {
      throw std::runtime_error("training diverged at update " + std::to_string(number) +
                               "; lower learning_rate");
    }
    const double done = static_cast<double>(number - 1) / static_cast<double>(options_.steps);
    const double decay = (1 + std::cos(std::numbers::pi * done)) / 2;
    const bool clips = options_.clip_norm > 0 && norm > options_.clip_norm;
    const simd::AdamWStep step{
        .rate = static_cast<float>(options_.learning_rate * decay),
        .weight_decay = static_cast<float>(options_.weight_decay),
        .gradient_scale = static_cast<float>((clips ? options_.clip_norm / norm : 1) / batch),
        .number = number};
    host_.parallel_for(task_count(), [&](size_t task) {
      simd::adamw(step, rows(parts_[0], task), rows(means_, task), rows(squares_, task),
                  rows(parameters_.values(), task));
    });
  }

 private:
  size_t task_count() const { return (means_.size() - 1) / rows_per_update_task + 1; }

  static Tile rows(Tile all, size_t task) {
    const Tile rest = all.subspan(task * rows_per_update_task);
    return rest.first(std::min(rest.size(), rows_per_update_task));
  }

  // Leaves the sum in the first part, and returns its norm.
  double sum_parts() {
    std::vector<double> squares(task_count());
    host_.parallel_for(task_count(), [&](size_t task) {
      const Tile sum = rows(parts_[0], task);
      for (auto& part : std::span(parts_).subspan(1)) simd::add(rows(part, task), sum);
      squares[task] = simd::sum_of_squares(sum);
    });
    return std::sqrt(std::accumulate(squares.begin(), squares.end(), 0.0));
  }

  const Host& host_;
  const TrainerOptions& options_;
  Parameters& parameters_;
  TileBuffer means_, squares_;
  std::vector<TileBuffer> parts_;
};

// Every round sees the same examples and noise, so only the weights make a difference.
double validation_loss(const Host& host, const Examples& examples, Key key,
                       const Parameters& parameters) {
  std::vector<double> sums(tile_count(std::min(examples.count, max_validation_examples)));
  const size_t used = sums.size() * lane_count;
  host.parallel_for(sums.size(), [&](size_t tile) {
    ExampleNumbers numbers;
    for (size_t lane = 0; lane < lane_count; ++lane) {
      const size_t index = tile * lane_count + lane;
      numbers[lane] = examples.count > used ? (key / index).below(examples.count)
                                            : index * examples.count / used;
    }
    Streams streams(key / "noise" / tile);
    Pass pass(parameters);
    const Lanes losses = examples.loss(pass, numbers, streams);
    sums[tile] = std::accumulate(losses.begin(), losses.end(), 0.0);
  });
  return std::accumulate(sums.begin(), sums.end(), 0.0) / static_cast<double>(used);
}

void check_gradient(const Examples& examples, Key key, Parameters& parameters) {
  const double error = gradient_error(parameters, [&](Pass& pass) {
    ExampleNumbers numbers;
    for (size_t lane = 0; lane < lane_count; ++lane)
      numbers[lane] = (key / lane).below(examples.count);
    Streams streams(key / "noise");
    return examples.loss(pass, numbers, streams);
  });
  if (error < 0.05) return;
  throw std::runtime_error("the gradient is " +
                           std::to_string(std::lround(100 * std::min(error, 9.99))) +
                           "% off the loss's finite differences; check each derivative in `loss`");
}

}  // namespace

void TrainerOptions::declare(Options& options) {
  options.number("steps", steps, {1, 1e8}, "updates of the weights");
  options.number("batch", batch, {1, 65536}, "examples in an update, drawn with replacement");
  options.number("learning_rate", learning_rate, {1e-8, 1}, "at first; it falls to 0 on a cosine");
  options.number("weight_decay", weight_decay, {0, 10}, "AdamW's decoupled decay");
  options.number("clip_norm", clip_norm, {0, 1e6}, "largest norm of a gradient; 0 for no limit");
  options.choice("check_gradient", check_gradient, {"no", "yes"},
                 "fail unless it matches finite differences");
}

void train(const Host& host, const TrainerOptions& options, const Examples& training,
           const Examples& validation, Key key, Parameters& parameters) {
  Optimiser optimiser(host, options, parameters);
  TileBuffer best;
  double best_loss = INFINITY;
  size_t best_step = 0;
  size_t step = 0;
  for (size_t round = 1; round <= validation_rounds; ++round) {
    // Rounds grow longer, since a small dataset is overfitted early.
    const size_t last = options.steps * round * round / (validation_rounds * validation_rounds);
    if (step == last) continue;
    while (step < last) {
      optimiser.take_gradient(training, key / "batch" / step);
      optimiser.update(++step);
      host.progress(static_cast<double>(step) / static_cast<double>(options.steps));
    }
    const double loss = validation_loss(host, validation, key / "validation", parameters);
    if (loss < best_loss) {
      best.assign(parameters.values().begin(), parameters.values().end());
      best_loss = loss;
      best_step = step;
    }
  }
  if (best.empty()) throw std::runtime_error("the validation loss was never finite");
  std::ranges::copy(best, parameters.values().begin());
  if (options.check_gradient) check_gradient(training, key / "check", parameters);
  host.record("updates", std::to_string(options.steps));
  host.record("best_update", std::to_string(best_step));
}

}  // namespace headbench::nn
