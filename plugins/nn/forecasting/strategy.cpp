#include "headbench/nn/forecasting/strategy.hpp"

#include <numeric>

#include "headbench/head.hpp"
#include "inputs/lanes.hpp"

namespace headbench::nn {
namespace {

// Up to 64 of a call's paths. Each has a stream of its own, keyed by its context and its number.
struct PathTile {
  const Member& member;
  std::span<const size_t> paths;
  Streams streams;
  Places places{};
};

void for_each_path_tile(const Drawing& drawing, Key key, const auto& visit) {
  const hb_sampling& sampling = drawing.sampling;
  const auto key_of = [&](size_t path) {
    return key / (sampling.first_index + path / sampling.draws) / (path % sampling.draws);
  };
  const size_t members = drawing.members.size();
  std::vector<std::vector<size_t>> paths_by_member(members);
  for (size_t path = 0; path < sampling.contexts->count * sampling.draws; ++path)
    paths_by_member[members == 1 ? 0 : (key_of(path) / "member").below(members)].push_back(path);
  for (size_t member = 0; member < members; ++member) {
    const std::span<const size_t> paths = paths_by_member[member];
    drawing.host.parallel_for(tile_count(paths.size()), [&](size_t index) {
      const size_t first = index * lane_count;
      PathTile tile{drawing.members[member],
                    paths.subspan(first, std::min(lane_count, paths.size() - first)), Streams(key)};
      tile.places.fill({tile.paths[0] / sampling.draws});
      for (size_t lane = 0; const size_t path : tile.paths) {
        tile.places[lane].window = path / sampling.draws;
        tile.streams.seed(lane++, key_of(path));
      }
      visit(tile);
    });
  }
}

// No draw may pass these: the range of the training data and the context, and as much again on each
// side; or the data's bounds.
struct Limits {
  Limits(const Drawing& drawing, const Places& places, ConstTile context)
      : lowest(all(drawing.framing.lowest)), highest(all(drawing.framing.highest)) {
    for (const Lanes& row : context) {
      lowest = lower_of(lowest, row);
      highest = higher_of(highest, row);
    }
    const Lanes range = higher_of(highest - lowest, all(4));
    lowest = lowest - range;
    highest = highest + range;
    Units units;
    for (size_t lane = 0; lane < lane_count && drawing.framing.keeps_bounds; ++lane) {
      if (lane == 0 || places[lane].window != places[lane - 1].window)
        units = units_in_context(*drawing.sampling.contexts, places[lane].window);
      lowest[lane] = std::max(lowest[lane], units.lower);
      highest[lane] = std::min(highest[lane], units.upper);
    }
  }

  Lanes unframe(const Lanes& framed, const Frame& frame) const {
    // In this order a NaN stays one, and fails the cell.
    return lower_of(higher_of(frame.location + frame.scale * framed, lowest), highest);
  }

  Lanes lowest, highest;
};

// Calls feed(step, draws) for each step, which leaves in `draws` what is to be fed back.
void roll_tile(const Drawing& drawing, PathTile& tile, const auto& feed) {
  const hb_windows& contexts = *drawing.sampling.contexts;
  Pass outer(tile.member.parameters);
  const Tile history = outer.tile(contexts.context + contexts.horizon);
  std::ranges::copy(gather(outer, contexts.values, contexts, tile.places, contexts.context),
                    history.begin());
  const Limits limits(drawing, tile.places, history.first(contexts.context));
  for (size_t step = 0; step < contexts.horizon; ++step) {
    for (Place& place : tile.places) place.step = step;
    Pass pass(tile.member.parameters);
    Tile context = history.subspan(step, contexts.context);
    if (drawing.framing.is_real) {  // the batch fills its gaps in place
      const Tile copy = pass.tile(context.size());
      std::ranges::copy(context, copy.begin());
      context = copy;
    }
    const Batch batch(pass, drawing.framing, contexts, tile.places, context);
    Lanes& next = history[contexts.context + step];
    next = limits.unframe(tile.member.draw(pass, batch, tile.streams)[0], batch.frame(0));
    feed(step, next);
  }
}

std::vector<float> mean_path(const Drawing& drawing, const Member& member, size_t window, Key key) {
  PathTile tile{member, {}, Streams(key)};
  tile.places.fill({window});
  std::vector<float> means;
  roll_tile(drawing, tile, [&](size_t /*step*/, Lanes& draws) {
    draws.fill(means.emplace_back(std::accumulate(draws.begin(), draws.end(), 0.0) / lane_count));
  });
  return means;
}

}  // namespace

void roll_out(const Drawing& drawing, std::optional<Key> mean_key) {
  const hb_sampling& sampling = drawing.sampling;
  const size_t members = drawing.members.size();
  std::vector<std::vector<float>> means(mean_key ? sampling.contexts->count * members : 0);
  if (mean_key) {
    drawing.host.parallel_for(means.size(), [&](size_t i) {
      means[i] = mean_path(drawing, drawing.members[i % members], i / members,
                           *mean_key / (sampling.first_index + i / members));
    });
  }
  for_each_path_tile(drawing, Key(sampling.seed) / "rollout", [&](PathTile& tile) {
    const size_t member = &tile.member - drawing.members.data();
    roll_tile(drawing, tile, [&](size_t step, Lanes& draws) {
      for (size_t lane = 0; lane < tile.paths.size(); ++lane) {
        sampling.out[tile.paths[lane] * sampling.contexts->horizon + step] = draws[lane];
        if (mean_key) draws[lane] = means[tile.places[lane].window * members + member][step];
      }
    });
  });
}

void draw_whole_paths(const Drawing& drawing) {
  const hb_windows& contexts = *drawing.sampling.contexts;
  const size_t horizon = contexts.horizon;
  for_each_path_tile(drawing, Key(drawing.sampling.seed) / "paths", [&](PathTile& tile) {
    Pass pass(tile.member.parameters);
    const Tile context = gather(pass, contexts.values, contexts, tile.places, contexts.context);
    const Limits limits(drawing, tile.places, context);
    const Batch batch(pass, drawing.framing, contexts, tile.places, context);
    const Tile drawn = tile.member.draw(pass, batch, tile.streams);
    for (size_t row = 0; row < drawn.size(); ++row)
      drawn[row] = limits.unframe(drawn[row], batch.frame(row % horizon));
    for (size_t lane = 0; lane < tile.paths.size(); ++lane) {
      float* out = drawing.sampling.out + tile.paths[lane] * drawn.size();
      for (size_t first = 0; first < drawn.size(); first += horizon) {
        for (size_t row = 0; row < horizon; ++row)
          *out++ = drawn[first + step_for_row(contexts, tile.places[lane].window, row)][lane];
      }
    }
  });
}

size_t step_for_row(const hb_windows& windows, size_t window, size_t row) {
  const size_t step = local_step(windows, {window, 0}, row);
  if (step < windows.horizon) return step;
  return std::min(step >= windows.season ? step - windows.season : step, windows.horizon - 1);
}

}  // namespace headbench::nn
