// One long AR(1) series split by time, so that test windows overlap and the right scores are known.
#include "headbench/dataset.hpp"
#include "support/random_tiles.hpp"

namespace headbench::testing {

struct LongAr {
  static constexpr const char* name = "long-ar";
  static constexpr const char* summary = "x' = 0.8 x + 0.6 z, with a test window at every step";
  static constexpr uint32_t data_version = 1;

  static void load(const Host& /*host*/, const hb_request& request, const Sink& sink) {
    const size_t part = 100 + request.context + request.horizon;
    const auto noise =
        normals(2 * part + request.contexts + request.horizon - 1, Key(request.seed));
    std::vector<double> values(noise.begin(), noise.end());
    for (size_t row = 1; row < values.size(); ++row)
      values[row] = next(values[row - 1], noise[row]);
    sink.series(values, part, 2 * part);
  }

  static void truth(const hb_restart& restart) {
    const auto noise = normals(restart.draws * restart.horizon, Key(restart.seed) / restart.index);
    const double last = restart.window->values[restart.context - 1];
    for (size_t i = 0; i < noise.size(); ++i) {
      restart.out[i] = next(i % restart.horizon == 0 ? last : restart.out[i - 1], noise[i]);
    }
  }

  static double next(double x, double normal) { return 0.8 * x + 0.6 * normal; }
};

}  // namespace headbench::testing

HEADBENCH_DATASET(headbench::testing::LongAr)
