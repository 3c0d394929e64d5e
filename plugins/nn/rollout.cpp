#include "headbench/nn/rollout.hpp"

#include <algorithm>
#include <numeric>
#include <vector>

#include "headbench/nn/paths.hpp"

namespace headbench::nn {
namespace {

// feed(context, step, draw) is what follows in the path's own history.
template <class Feed>
void draw_paths(const Host& host, const hb_sampling& sampling, const DrawNext& draw_next,
                const Feed& feed) {
  const hb_windows& contexts = *sampling.contexts;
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
        history[contexts.context + step][lane] = feed(places[lane].window, step, next[lane]);
      }
    }
  });
}

std::vector<float> mean_path(const hb_windows& contexts, size_t window, const DrawNext& draw_next,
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

void roll_out(const Host& host, const hb_sampling& sampling, const DrawNext& draw_next) {
  draw_paths(host, sampling, draw_next, [](size_t, size_t, float draw) { return draw; });
}

void roll_out_on_mean(const Host& host, const hb_sampling& sampling, const DrawNext& draw_next,
                      Key model_key) {
  const hb_windows& contexts = *sampling.contexts;
  std::vector<std::vector<float>> means(contexts.count);
  host.parallel_for(contexts.count, [&](size_t context) {
    means[context] = mean_path(contexts, context, draw_next,
                               Streams(model_key / "mean" / (sampling.first_index + context)));
  });
  draw_paths(host, sampling, draw_next,
             [&](size_t context, size_t step, float) { return means[context][step]; });
}

}  // namespace headbench::nn
