// A dataset that hands over one long series, as a reader of your own file format would.
#include <cmath>
#include <numbers>

#include "headbench/dataset.hpp"
#include "headbench/simd/random.hpp"

namespace {

using namespace headbench;

struct Daily {
  static constexpr const char* name = "daily";
  static constexpr const char* summary = "a year of hourly readings with a daily cycle";
  static constexpr uint32_t data_version = 1;

  static void load(const Host& /*host*/, const hb_request& request, const Sink& sink) {
    constexpr size_t day = 24;
    std::vector<double> values(365 * day);
    for (size_t hour = 0; hour < values.size(); ++hour) {
      const double phase = 2 * std::numbers::pi * static_cast<double>(hour) / day;
      values[hour] = std::sin(phase) + (Key(request.seed) / hour).uniform();
    }
    sink.season(day);
    sink.series(values, /*validation_start=*/255 * day, /*test_start=*/292 * day);
  }
};

}  // namespace

HEADBENCH_DATASET(Daily)
