#include "headbench/nn/whole_horizon.hpp"

#include "headbench/nn/paths.hpp"

namespace headbench::nn {
namespace {

Tile inputs_at(Pass& pass, const hb_windows& windows, const Places& places) {
  const Tile context = gather_values(pass, windows, places, 0, windows.context);
  return with_features(pass, context, windows, places, windows.horizon);
}

}  // namespace

ExamplesOf path_examples(const PathLoss& loss) {
  return [loss](const hb_windows& windows) -> Examples {
    return {windows.count,
            [loss, &windows](Pass& pass, const ExampleNumbers& numbers, Streams& streams) {
              Places places{};
              for (size_t lane = 0; lane < lane_count; ++lane) places[lane].window = numbers[lane];
              const Tile future =
                  gather_values(pass, windows, places, windows.context, windows.horizon);
              return loss(pass, inputs_at(pass, windows, places), future, streams);
            }};
  };
}

void draw_whole_paths(const Host& host, const hb_sampling& sampling, const Parameters& parameters,
                      const DrawPath& draw) {
  for_each_path_tile(host, sampling, Key(sampling.seed) / "paths", [&](PathTile& paths) {
    Pass pass(parameters);
    const Tile drawn = draw(pass, inputs_at(pass, *sampling.contexts, paths.places), paths.streams);
    float* out = sampling.out + paths.first_path * drawn.size();
    for (size_t lane = 0; lane < paths.lanes; ++lane) {
      for (const Lanes& row : drawn) *out++ = row[lane];
    }
  });
}

}  // namespace headbench::nn
