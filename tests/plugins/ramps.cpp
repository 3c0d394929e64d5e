// A dataset whose windows give away any misalignment: the values count the rows, the past covariate
// is their negative, and the two known ones are the values and their negative.
#include <numeric>

#include "headbench/dataset.hpp"

struct Ramps {
  static constexpr const char* name = "ramps";
  static constexpr const char* summary = "straight lines, with covariates";
  static constexpr uint32_t data_version = 1;

  static void load(const headbench::Host& /*host*/, const hb_request& /*request*/,
                   const headbench::Sink& sink) {
    std::vector<double> up(1000);
    std::iota(up.begin(), up.end(), 0);
    const std::vector<double> down(up.rbegin(), up.rend());
    sink.covariate("past_down", false);
    sink.covariate("known_up", true);
    sink.covariate("known_down", true);
    sink.season(7);
    sink.series(up, 500, 700, std::array{down.data()},
                std::array<const double*, 2>{up.data(), down.data()});
  }
};

HEADBENCH_DATASET(Ramps)
