#pragma once

#include <algorithm>

#include "headbench/head.hpp"
#include "headbench/nn/inputs.hpp"

namespace headbench::nn {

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

}  // namespace headbench::nn
