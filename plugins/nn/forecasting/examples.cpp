#include <memory>

#include "headbench/head.hpp"
#include "headbench/nn/forecasting/strategy.hpp"

namespace headbench::nn {
namespace {

// Windows by their chance of being drawn, which on drifting data grows with time within each
// series.
std::vector<uint32_t> weighted_windows(const hb_windows& windows) {
  std::vector<uint32_t> weighted;
  double due = 0;
  for (size_t first = 0, end = 0; first < windows.count; first = end) {
    const size_t series = windows.series_count == 0 ? 0 : series_of(windows, first);
    const uint64_t next =
        series + 1 < windows.series_count ? windows.series_starts[series + 1] : UINT64_MAX;
    end = std::lower_bound(windows.starts + first + 1, windows.starts + windows.count, next) -
          windows.starts;
    for (size_t window = first; window < end; ++window) {
      due +=
          2 * std::sqrt(static_cast<double>(window - first + 1) / static_cast<double>(end - first));
      weighted.resize(static_cast<size_t>(due), window);
    }
  }
  return weighted;
}

}  // namespace

ExamplesOf path_examples(const PathLoss& loss, const Framing& framing) {
  return [loss, &framing](const hb_windows& windows) -> Examples {
    const size_t per_window = windows.horizon - framing.ahead + 1;
    const auto weighted = std::make_shared<std::vector<uint32_t>>();
    if (framing.is_local) *weighted = weighted_windows(windows);
    const size_t count = (weighted->empty() ? windows.count : weighted->size()) * per_window;
    const auto place_of = [=, &windows, &framing](size_t number) {
      for (Key key(number);; key = key / "again", number = key.below(count)) {
        const size_t window = number / per_window;
        const Place place{weighted->empty() ? window : (*weighted)[window], number % per_window};
        if (!framing.is_real || framing.ahead > 1 ||
            !std::isnan(future_of(windows, place.window)[place.step]))
          return place;
      }
    };
    const auto loss_of = [=, &windows, &framing](Pass& pass, const ExampleNumbers& numbers,
                                                 Streams& streams) {
      Places places;
      std::ranges::transform(numbers, places.begin(), place_of);
      const Tile values =
          gather(pass, windows.values, windows, places, windows.context + framing.ahead);
      return loss(pass, Batch(pass, framing, windows, places, values, &streams), streams);
    };
    const auto value_of = [=, &windows](size_t number) {
      const Place place = place_of(number);
      return future_of(windows, place.window)[place.step];
    };
    return {count, loss_of, value_of};
  };
}

std::vector<float> training_targets(const hb_windows& train, const Framing& framing) {
  constexpr size_t most = 1 << 16;
  std::vector<float> targets;
  size_t wanted = 0;  // lanes of the present tile
  const auto collect = [&](Pass& /*pass*/, const Batch& batch, Streams& /*streams*/) {
    const Batch::Target target = batch.target(0);
    for (size_t lane = 0; lane < wanted; ++lane) {
      if (target.weight[lane] > 0) targets.push_back(target.value[lane]);
    }
    return Lanes{};
  };
  const Examples examples = path_examples(collect, framing)(train);
  const size_t count = std::min(examples.count, most);
  const Parameters none{Key(0)};
  for (size_t first = 0; first < count; first += lane_count) {
    wanted = std::min(lane_count, count - first);
    ExampleNumbers numbers{};
    for (size_t lane = 0; lane < wanted; ++lane)
      numbers[lane] = (first + lane) * examples.count / count;
    Pass pass(none);
    Streams streams{Key(first)};
    examples.loss(pass, numbers, streams);
  }
  std::ranges::sort(targets);
  return targets;
}

}  // namespace headbench::nn
