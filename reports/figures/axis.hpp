// From values to places along an axis, and its ticks.
#pragma once

#include <cmath>
#include <functional>
#include <span>
#include <string>
#include <vector>

namespace headbench::reports {

struct Range {
  double low = HUGE_VAL, high = -HUGE_VAL;

  double width() const { return high - low; }

  // Wider by this share at each end, and never empty.
  Range padded(double share) const;
  // NaN changes nothing.
  void include(double value);
};

// A point with NaN for y lifts the pen. `low` and `high` are an interval or a band.
struct Point {
  double x = NAN, y = NAN, low = NAN, high = NAN;
};

using Points = std::vector<Point>;

struct Tick {
  double value;
  std::string text;
};

struct Axis {
  std::string label;
  Range range;              // after `stretch`
  std::vector<Tick> ticks;  // where their texts would collide, the earlier ones stay
  std::function<double(double)> stretch = std::identity();
  std::function<std::string(double)> spell = {};  // a value for a CSV file, if not as a number
  std::string remark = {};                        // for a caption, on a scale that is not linear

  // From 0 to 1 within the range.
  double place(double value) const { return (stretch(value) - range.low) / range.width(); }
};

Axis linear_axis(const std::string& label, Range range);

// For whole numbers.
Axis count_axis(const std::string& label, Range range);

// Holds these points' y and intervals. Over more than a decade it is logarithmic, and turns linear
// near zero if it has to reach that.
Axis fitted_axis(const std::string& label, std::span<const Point> points);

// With a tick at each of these ascending numbers, and logarithmic if they span eight times or more.
Axis option_axis(const std::string& label, std::span<const Tick> values);

// With these names at 0, 1, 2 and so on. The `foremost` get their ticks first.
Axis named_axis(const std::string& label, const std::vector<std::string>& names,
                std::vector<size_t> foremost = {});

// Of seconds since 1970.
Axis date_axis(Range range, bool has_days_alone);
// In ISO 8601.
std::string date_text(double seconds, bool is_day);
inline bool is_midnight(double seconds) { return std::fmod(seconds, 86400) == 0; }

}  // namespace headbench::reports
