#include "time/spacing.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace headbench::csv {

using namespace std::chrono;

namespace {

constexpr sys_days first_monday = 1970y / January / 5;
constexpr int64_t day_length = Time(days(1)).count();

}  // namespace

int64_t position(Time time, Unit unit) {
  if (unit == Unit::month) {
    const year_month_day day(day_of(time));
    return (day.year() / day.month() - year(0) / January).count();
  }
  if (unit == Unit::weekday) {
    const days since_monday = day_of(time) - first_monday;
    return (since_monday - 2 * days(floor<weeks>(since_monday).count())).count();
  }
  return time.count();
}

std::string describe(int64_t distance, Unit unit) {
  const auto counted = [](auto count, const char* noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
  };
  if (unit == Unit::weekday) return counted(distance, "business day");
  if (unit == Unit::month) {
    return distance % 12 == 0 ? counted(distance / 12, "year") : counted(distance, "month");
  }
  const Time time(distance);
  const double in_seconds = duration<double>(time).count();
  if (unit == Unit::count) return counted(in_seconds, "step");
  if (time % 24h == 0h) return counted(time / 24h, "day");
  if (time % 1h == 0h) return counted(time / 1h, "hour");
  return time % 1min == 0h ? counted(time / 1min, "minute") : counted(in_seconds, "second");
}

sys_days last_weekday_of(sys_days day) {
  const year_month_day date(day);
  const sys_days end(date.year() / date.month() / last);
  return end - days(std::max(weekday(end).iso_encoding(), 5U) - 5);
}

Time Spacing::after(Time time, int64_t steps) const {
  if (unit == Unit::count || unit == Unit::microsecond) return time + Time(steps * step);
  const sys_days from = day_of(time);
  if (unit == Unit::weekday) {
    const int64_t since_monday = weekday(from).iso_encoding() - 1;
    return time + days(steps * step + (since_monday + steps * step) / 5 * 2);
  }
  const year_month_day date(from);
  const year_month month = date.year() / date.month() + months(steps * step);
  if (ends_on_weekdays) return time + (last_weekday_of(month / 1) - from);
  const bool ends_month = date == date.year() / date.month() / last;
  const day latest = (month / last).day();
  return time + (sys_days(month / (ends_month ? latest : std::min(date.day(), latest))) - from);
}

bool Spacing::divides_day() const {
  return unit == Unit::microsecond && step >= Time(1s).count() && step < day_length &&
         day_length % step == 0;
}

size_t Spacing::season() const {
  if (divides_day()) return day_length / step;
  if (unit == Unit::month) return step < 12 && 12 % step == 0 ? 12 / step : 0;
  if (unit == Unit::weekday) return step == 1 ? 5 : 0;
  if (unit == Unit::count) return 0;
  return step == day_length ? 7 : step == 7 * day_length ? 52 : 0;
}

size_t Spacing::cycle() const {
  if (unit != Unit::microsecond) return season();
  return 7 * day_length % step == 0 ? 7 * day_length / step : 0;
}

int64_t Spacing::season_start(Time time) const {
  if (unit == Unit::count) return position(time, unit);
  if (unit == Unit::month) return position(time, unit) / 12 * 12;
  const sys_days monday = first_monday + floor<weeks>(day_of(time) - first_monday);
  return position(monday.time_since_epoch(), unit);
}

}  // namespace headbench::csv
