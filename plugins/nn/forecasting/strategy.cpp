#include "headbench/nn/forecasting/strategy.hpp"

#include <algorithm>
#include <numeric>

#include "headbench/head.hpp"
#include "headbench/nn/encoders/inputs.hpp"

namespace headbench::nn {
namespace {

// Up to 64 of a call's paths. Each has a stream of its own, keyed by its context and its number.
struct PathTile {
  PathTile(const hb_sampling& sampling, Key key, size_t tile)
      : first_path(tile * lane_count),
        lanes(std::min(lane_count, sampling.contexts->count * sampling.draws - first_path)),
        streams(key) {
    for (size_t lane = 0; lane < lanes; ++lane) {
      const size_t path = first_path + lane;
      const size_t context = places[lane].window = path / sampling.draws;
      streams.seed(lane, key / (sampling.first_index + context) / (path % sampling.draws));
    }
  }

  size_t first_path, lanes;
  Streams streams;
  Places places{};
};

void for_each_path_tile(const Host& host, const hb_sampling& sampling, Key key, const auto& visit) {
  host.parallel_for(tile_count(sampling.contexts->count * sampling.draws), [&](size_t tile) {
    PathTile paths(sampling, key, tile);
    visit(paths);
  });
}

std::vector<float> mean_path(const hb_windows& contexts, size_t window, const auto& draw_next,
                             Streams&& streams) {
  const std::span<const float> context = context_of(contexts, window);
  TileBuffer history(context.size() + contexts.horizon);
  for (size_t time = 0; time < context.size(); ++time) history[time].fill(context[time]);
  std::vector<float> means(contexts.horizon);
  for (size_t step = 0; step < contexts.horizon; ++step) {
    Places places;
    places.fill({window, step});
    const Lanes next = draw_next(Tile(history).subspan(step, context.size()), places, streams);
    means[step] = static_cast<float>(std::accumulate(next.begin(), next.end(), 0.0) / lane_count);
    history[context.size() + step].fill(means[step]);
  }
  return means;
}

}  // namespace

ExamplesOf path_examples(const PathLoss& loss, Strategy strategy) {
  return [=](const hb_windows& windows) -> Examples {
    const size_t ahead = steps_ahead(strategy, windows);
    const size_t per_window = windows.horizon - ahead + 1;
    const auto loss_of = [=, &windows](Pass& pass, const ExampleNumbers& numbers,
                                       Streams& streams) {
      Places places;
      for (size_t lane = 0; lane < lane_count; ++lane) {
        places[lane] = {numbers[lane] / per_window, numbers[lane] % per_window};
      }
      const Tile values = gather_values(pass, windows, places, windows.context + ahead);
      const Tile inputs =
          with_features(pass, values.first(windows.context), windows, places, ahead);
      return loss(pass, inputs, values.last(ahead), streams);
    };
    return {windows.count * per_window, loss_of};
  };
}

void roll_out(const Host& host, const hb_sampling& sampling, const Parameters& parameters,
              const DrawPath& draw, std::optional<Key> mean_key) {
  const hb_windows& contexts = *sampling.contexts;
  const auto draw_next = [&](Tile context, const Places& places, Streams& streams) {
    Pass pass(parameters);
    return draw(pass, with_features(pass, context, contexts, places, 1), streams)[0];
  };
  std::vector<std::vector<float>> means(mean_key ? contexts.count : 0);
  if (mean_key) {
    host.parallel_for(means.size(), [&](size_t context) {
      means[context] = mean_path(contexts, context, draw_next,
                                 Streams(*mean_key / (sampling.first_index + context)));
    });
  }
  for_each_path_tile(host, sampling, Key(sampling.seed) / "rollout", [&](PathTile& paths) {
    auto& [first_path, lanes, streams, places] = paths;
    TileBuffer history(contexts.context + contexts.horizon);
    for (size_t lane = 0; lane < lanes; ++lane) {
      for (size_t time = 0; const float value : context_of(contexts, places[lane].window)) {
        history[time++][lane] = value;
      }
    }
    for (size_t step = 0; step < contexts.horizon; ++step) {
      for (Place& place : places) place.step = step;
      const Lanes next = draw_next(Tile(history).subspan(step, contexts.context), places, streams);
      for (size_t lane = 0; lane < lanes; ++lane) {
        sampling.out[(first_path + lane) * contexts.horizon + step] = next[lane];
        history[contexts.context + step][lane] =
            means.empty() ? next[lane] : means[places[lane].window][step];
      }
    }
  });
}

void draw_whole_paths(const Host& host, const hb_sampling& sampling, const Parameters& parameters,
                      const DrawPath& draw) {
  const hb_windows& contexts = *sampling.contexts;
  for_each_path_tile(host, sampling, Key(sampling.seed) / "paths", [&](PathTile& paths) {
    Pass pass(parameters);
    const Tile context = gather_values(pass, contexts, paths.places, contexts.context);
    const Tile inputs = with_features(pass, context, contexts, paths.places, contexts.horizon);
    const Tile drawn = draw(pass, inputs, paths.streams);
    float* out = sampling.out + paths.first_path * drawn.size();
    for (size_t lane = 0; lane < paths.lanes; ++lane) {
      for (const Lanes& row : drawn) *out++ = row[lane];
    }
  });
}

}  // namespace headbench::nn
