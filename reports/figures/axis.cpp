#include "reports/figures/axis.hpp"

#include <algorithm>
#include <chrono>

#include <fmt/chrono.h>

namespace headbench::reports {
namespace {

// 1, 2 or 5 times a power of ten, of which the width holds three to seven.
double round_step(double width) {
  const double decade = std::pow(10, std::floor(std::log10(width / 3)));
  const double decades = width / 3 / decade;
  return decade * (decades < 2 ? 1 : decades < 5 ? 2 : 5);
}

std::vector<double> multiples(double step, Range range) {
  std::vector<double> values;
  const double first = std::ceil(range.low / step);
  for (int i = 0; i < 50 && (first + i) * step <= range.high; ++i)
    values.push_back((first + i) * step);
  return values;
}

Axis with_step(const std::string& label, Range range, double step) {
  Axis axis{label, range};
  // Large numbers all get an exponent, if that leaves them the digits that tell them apart.
  const double size = std::max(std::abs(range.low), std::abs(range.high));
  const int digits = size < 1e7 ? 12 : 2 + static_cast<int>(std::log10(size / step));
  for (const double value : multiples(step, range))
    axis.ticks.push_back({value, fmt::format("{:.{}g}", value + 0.0, digits)});
  return axis;
}

// Powers of ten from `least` on, and after them a few between, as far as they lie on the axis.
void add_decades(double least, double most, Axis& axis) {
  const int first = static_cast<int>(std::floor(std::log10(least)));
  const int last = static_cast<int>(std::ceil(std::log10(most)));
  std::vector<double> factors{1, -1};
  if (most < 50 * least) {
    factors.insert(factors.end(), {2, 5});
  } else if (most < 1000 * least) {
    factors.push_back(3);
  }
  for (const double factor : factors) {
    for (int power = first; power <= last; ++power) {
      const double value = factor * std::pow(10, power), place = axis.place(value);
      if (place >= 0 && place <= 1) axis.ticks.push_back({value, fmt::format("{:g}", value)});
    }
  }
}

// A value that is not positive lies far below the axis.
double logarithm(double value) { return std::log10(std::max(value, 1e-300)); }

std::string spell_time(double seconds, const char* format) {
  return fmt::format(fmt::runtime(format), fmt::gmtime(std::llround(seconds)));
}

// On the first of every so many months.
std::vector<double> month_starts(Range range, int months) {
  using namespace std::chrono;
  const year_month_day first{floor<days>(sys_seconds(seconds(std::llround(range.low))))};
  const int years = std::max(months / 12, 1);
  std::vector<double> starts;
  for (year_month month = year(int{first.year()} / years * years) / January;;
       month += std::chrono::months(months)) {
    const double start = duration<double>(sys_days(month / 1).time_since_epoch()).count();
    if (start > range.high) return starts;
    if (start >= range.low) starts.push_back(start);
  }
}

}  // namespace

Range Range::padded(double share) const {
  if (low > high) return {0, 1};
  const double size = std::max(std::abs(low), std::abs(high));
  const double margin = width() > 1e-9 * size ? share * width() : (size > 0 ? size / 10 : 1);
  return {low - margin, high + margin};
}

void Range::include(double value) {
  low = std::fmin(low, value);
  high = std::fmax(high, value);
}

Axis linear_axis(const std::string& label, Range range) {
  return with_step(label, range, round_step(range.width()));
}

Axis count_axis(const std::string& label, Range range) {
  return with_step(label, range, std::max(round_step(range.width()), 1.0));
}

Axis fitted_axis(const std::string& label, std::span<const Point> points) {
  Range all, centres, sizes;
  for (const Point& point : points) {
    for (const double value : {point.y, point.low, point.high}) all.include(value);
    centres.include(point.y);
    // A value within its interval of zero is no smaller than that interval.
    if (const double size = std::fmax(std::abs(point.y), point.high - point.y); size > 0)
      sizes.include(size);
  }
  if (!(sizes.high > 10 * sizes.low)) return linear_axis(label, all.padded(0.06));
  Axis axis{label};
  const bool is_positive = centres.low > sizes.low / 10;
  axis.remark = is_positive ? " The vertical axis is logarithmic"
                            : " The vertical axis is logarithmic, but linear near zero";
  if (is_positive && all.low < centres.low / 3) {
    all.low = centres.low / 3;
    axis.remark += ", and cuts the intervals that reach its foot";
  }
  axis.remark += '.';
  const double knee = std::pow(10, std::ceil(std::log10(sizes.low)));
  axis.stretch = [=](double value) {
    return is_positive ? logarithm(value) : std::asinh(2 * value / knee);
  };
  axis.range = Range{axis.stretch(all.low), axis.stretch(all.high)}.padded(0.05);
  if (!is_positive && axis.place(0) >= 0) axis.ticks.push_back({0, "0"});
  add_decades(is_positive ? all.low : knee, std::max(all.high, -all.low), axis);
  return axis;
}

Axis option_axis(const std::string& label, std::span<const Tick> values) {
  const double first = values.front().value, last = values.back().value;
  Axis axis{label, {}, {values.back()}};
  if (first > 0 && last >= 8 * first) axis.stretch = logarithm;
  axis.range = Range{axis.stretch(first), axis.stretch(last)}.padded(0.06);
  axis.ticks.insert(axis.ticks.end(), values.begin(), values.end() - 1);
  return axis;
}

Axis named_axis(const std::string& label, const std::vector<std::string>& names,
                std::vector<size_t> foremost) {
  Axis axis{label, {-0.5, static_cast<double>(names.size()) - 0.5}};
  for (size_t i = 0; i < names.size(); ++i) foremost.push_back(i);
  for (const size_t i : foremost) axis.ticks.push_back({static_cast<double>(i), names[i]});
  axis.spell = [names](double value) { return names.at(std::lround(value)); };
  return axis;
}

Axis date_axis(Range range, bool has_days_alone) {
  constexpr double minute = 60, hour = 3600, day = 86400, month = 30.4 * day;
  const double least = range.width() / 5;
  Axis axis{.range = range, .spell = [=](double time) { return date_text(time, has_days_alone); }};
  const auto with_ticks = [&](const std::vector<double>& times, const char* format) {
    for (const double time : times) axis.ticks.push_back({time, spell_time(time, format)});
    return axis;
  };
  for (const double step : {1.0, 5.0, 15.0, minute, 5 * minute, 15 * minute, hour, 3 * hour,
                            6 * hour, 12 * hour, day, 2 * day, 4 * day, 7 * day, 14 * day}) {
    if (step >= std::max(least, has_days_alone ? day : 0))
      return with_ticks(multiples(step, range), step < minute ? "{:%T}"
                                                : step < day  ? "{:%d %b %R}"
                                                              : "{:%d %b}");
  }
  int months = 12 * static_cast<int>(std::max(round_step(range.width() / month / 12), 1.0));
  for (const int step : {6, 3, 2, 1}) months = step * month >= least ? step : months;
  return with_ticks(month_starts(range, months), months < 12 ? "{:%b %Y}" : "{:%Y}");
}

std::string date_text(double seconds, bool is_day) {
  return spell_time(seconds, is_day ? "{:%F}" : "{:%F %T}");
}

}  // namespace headbench::reports
