// HEADBENCH_SIMULATOR(Model) makes a dataset with truth from a step function. A model runs one path
// in each lane of a tile. Beside `name`, `summary`, `data_version` and the optional `declare`,
// `regions` and `slices` of dataset.hpp, it has:
//   size_t state_size() const;
//   // Draws the state in which a series begins.
//   void start(Tile state, Streams&) const;
//   // Draws the state from its law given the context alone.
//   void resume(std::span<const double> context, Tile state, Streams&) const;
//   // Advances the state and returns the next reading.
//   Lanes step(Tile state, Streams&) const;
#pragma once

#include <algorithm>
#include <vector>

#include "headbench/dataset.hpp"
#include "headbench/simd/random.hpp"

namespace headbench {

// A simulator's three parts, with one window in each series.
class SimulatedSeries {
 public:
  void declare(Options& options) {
    options.number("series", train_series_, {1, 1e6}, "training series, a window each");
  }

  // draw(key, first, values) fills `values` with series of the part that has this key, from number
  // `first` on.
  template <class Draw>
  void load(const hb_request& request, const Sink& sink, const Draw& draw) const {
    const size_t length = request.context + request.horizon;
    const size_t values_needed = (train_series_ + validation_series + request.contexts) * length;
    if (values_needed > request.max_values) {
      throw std::runtime_error("its series would hold " + std::to_string(values_needed) +
                               " values, over the memory limit of " +
                               std::to_string(request.max_values) +
                               "; lower --context, --horizon, --contexts or the option series");
    }
    const auto add = [&](const char* split, size_t count, size_t validation_start,
                         size_t test_start) {
      constexpr size_t batch = 32 * lane_count;
      for (size_t first = 0; first < count; first += batch) {
        std::vector<double> values(std::min(batch, count - first) * length);
        draw(Key(request.seed) / split, first, std::span(values));
        for (size_t row = 0; row < values.size(); row += length) {
          sink.series(std::span(values).subspan(row, length), validation_start, test_start);
        }
      }
    };
    add("train", train_series_, length, length);
    add("validation", validation_series, 0, length);
    add("test", request.contexts, 0, 0);
  }

 private:
  static constexpr size_t validation_series = 1000;

  size_t train_series_ = 20000;
};

template <class Model>
class Simulator : public Model {
 public:
  void declare(Options& options) {
    detail::declare<Model>(*this, options);
    series_.declare(options);
  }

  void load(const Host& host, const hb_request& request, const Sink& sink) const {
    const size_t length = request.context + request.horizon;
    series_.load(request, sink, [&](Key key, size_t first, std::span<double> values) {
      host.parallel_for(tile_count(values.size() / length), [&](size_t tile) {
        const size_t offset = tile * lane_count;
        run(Streams(key, first + offset), length, values.subspan(offset * length),
            [&](Tile state, Streams& streams) { this->start(state, streams); });
      });
    });
  }

  void truth(const hb_restart& restart) const {
    const std::span context(restart.window->values, restart.context);
    const std::span out(restart.out, restart.draws * restart.horizon);
    for (size_t draw = 0; draw < restart.draws; draw += lane_count) {
      run(Streams(Key(restart.seed) / "truth" / restart.index, draw), restart.horizon,
          out.subspan(draw * restart.horizon),
          [&](Tile state, Streams& streams) { this->resume(context, state, streams); });
    }
  }

 private:
  // Writes as many of a tile's paths as `out` has room for, one after another.
  template <class Begin>
  void run(Streams&& streams, size_t length, std::span<double> out, const Begin& begin) const {
    const size_t paths = std::min(lane_count, out.size() / length);
    TileBuffer state(this->state_size());
    begin(state, streams);
    for (size_t time = 0; time < length; ++time) {
      const Lanes reading = this->step(state, streams);
      for (size_t path = 0; path < paths; ++path) out[path * length + time] = reading[path];
    }
  }

  SimulatedSeries series_;
};

}  // namespace headbench

#define HEADBENCH_SIMULATOR(...) HEADBENCH_DATASET(::headbench::Simulator<__VA_ARGS__>)
