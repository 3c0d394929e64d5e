// AdamW's updates of a model, and the moving average of its weights.
#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "headbench/nn/training/trainer.hpp"
#include "headbench/simd/activation.hpp"
#include "headbench/simd/adamw.hpp"

namespace headbench::nn {

class Optimiser {
 public:
  Optimiser(const Host& host, const TrainerOptions& options, Parameters parameters)
      : host_(host),
        options_(options),
        parameters_(std::move(parameters)),
        averaged_(parameters_),
        means_(parameters_.values().size()),
        squares_(means_),
        parts_(std::min(max_gradient_parts, tile_count(options.batch)), means_) {}

  // Updates until `last` have been made in all.
  void advance(size_t last, const Examples& examples, Key key) {
    while (updates_ < last) {
      take_gradient(examples, key / updates_);
      update();
      host_.progress(static_cast<double>(updates_) / static_cast<double>(options_.steps));
    }
  }

  size_t updates() const { return updates_; }
  const Parameters& result() const { return options_.average > 0 ? averaged_ : parameters_; }

 private:
  static constexpr size_t max_gradient_parts = 16;

  // Even a small model is worth two tasks, since each then finds its half in its own core's cache.
  static size_t rows_per_task(size_t all) { return std::clamp<size_t>((all + 1) / 2, 32, 128); }

  static Tile rows(Tile all, size_t task) {
    const Tile rest = all.subspan(task * rows_per_task(all.size()));
    return rest.first(std::min(rest.size(), rows_per_task(all.size())));
  }

  static void move_towards(ConstTile targets, float share, Tile values) {
    for (size_t row = 0; row < values.size(); ++row) {
      const Lanes target = targets[row];
      for (size_t i = 0; i < lane_count; ++i)
        values[row][i] += share * (target[i] - values[row][i]);
    }
  }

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
        pass.allow_dropout();
        examples.loss(pass, numbers, streams);
        pass.backward(std::min(lane_count, options_.batch - tile * lane_count));
      }
    });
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

  void update() {
    const size_t number = ++updates_;
    const auto batch = static_cast<double>(options_.batch);
    const double norm = sum_parts() / batch;
    if (!std::isfinite(norm)) {
      throw std::runtime_error("training diverged at update " + std::to_string(number) +
                               "; lower learning_rate, or look for a huge value in the data");
    }
    const double done = static_cast<double>(number - 1) / static_cast<double>(options_.steps);
    const double decay = (1 + std::cos(std::numbers::pi * done)) / 2;
    const bool clips = options_.clip_norm > 0 && norm > options_.clip_norm;
    const simd::AdamWStep step{
        .rate = static_cast<float>(options_.learning_rate * decay),
        .weight_decay = static_cast<float>(options_.weight_decay),
        .gradient_scale = static_cast<float>((clips ? options_.clip_norm / norm : 1) / batch),
        .number = number};
    // At first the average is short, so that it soon forgets the random weights.
    const auto span = static_cast<float>(std::min(options_.average, 1 + number / 4));
    host_.parallel_for(task_count(), [&](size_t task) {
      simd::adamw(step, rows(parts_[0], task), rows(means_, task), rows(squares_, task),
                  rows(parameters_.values(), task));
      if (span == 0) return;
      move_towards(rows(parameters_.values(), task), 1 / span, rows(averaged_.values(), task));
    });
  }

  size_t task_count() const { return (means_.size() - 1) / rows_per_task(means_.size()) + 1; }

  const Host& host_;
  const TrainerOptions& options_;
  Parameters parameters_, averaged_;
  TileBuffer means_, squares_;
  std::vector<TileBuffer> parts_;
  size_t updates_ = 0;
};

}  // namespace headbench::nn
