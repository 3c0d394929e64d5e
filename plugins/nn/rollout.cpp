#include "headbench/nn/rollout.hpp"

#include <algorithm>
#include <numeric>
#include <vector>

#include "headbench/head.hpp"

namespace headbench::nn {
namespace {

// feed(context, step, draw) is what follows in the path's own history.
template <class Feed>
void draw_paths(const Host& host, const hb_sampling& sampling, const DrawNext& draw_next,
                const Feed& feed) {
  const hb_windows& contexts = *sampling.contexts;
  const size_t paths = contexts.count * sampling.draws;
  const Key key = Key(sampling.seed) / "rollout";
  host.parallel_for(tile_count(paths), [&](size_t tile) {
    const size_t first_path = tile * lane_count;
    const size_t lanes = std::min(lane_count, paths - first_path);
    TileBuffer history(contexts.context + contexts.horizon);
    std::array<size_t, lane_count> context_in{};
    Streams streams(key);
    for (size_t lane = 0; lane < lanes; ++lane) {
      const size_t path = first_path + lane;
      const size_t context = context_in[lane] = path / sampling.draws;
      streams.seed(lane, key / (sampling.first_index + context) / (path % sampling.draws));
      for (size_t time = 0; const float value : context_of(contexts, context)) {
        history[time++][lane] = value;
      }
    }
    for (size_t step = 0; step < contexts.horizon; ++step) {
      const Lanes next = draw_next(Tile(history).subspan(step, contexts.context), streams);
      for (size_t lane = 0; lane < lanes; ++lane) {
        sampling.out[(first_path + lane) * contexts.horizon + step] = next[lane];
        history[contexts.context + step][lane] = feed(context_in[lane], step, next[lane]);
      }
    }
  });
}

std::vector<float> mean_path(std::span<const float> context, size_t horizon,
                             const DrawNext& draw_next, Streams&& streams) {
  TileBuffer history(context.size() + horizon);
  for (size_t time = 0; time < context.size(); ++time) history[time].fill(context[time]);
  std::vector<float> means(horizon);
  for (size_t step = 0; step < horizon; ++step) {
    const Lanes next = draw_next(Tile(history).subspan(step, context.size()), streams);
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
    means[context] = mean_path(context_of(contexts, context), contexts.horizon, draw_next,
                               Streams(model_key / "mean" / (sampling.first_index + context)));
  });
  draw_paths(host, sampling, draw_next,
             [&](size_t context, size_t step, float) { return means[context][step]; });
}

}  // namespace headbench::nn
