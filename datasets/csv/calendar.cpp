#include "calendar.hpp"

#include <date/tz.h>
#include <fmt/format.h>

#include <numeric>

namespace headbench::csv {

using namespace std::chrono;

Calendar::Moment Calendar::moment(size_t place) const {
  const Timeline& timeline = grid_.timeline;
  size_t known = place;
  while (rows_[known] == absent) --known;
  Time time = timeline.times[rows_[known]];
  Offset offset = timeline.offsets.empty() ? Offset{} : timeline.offsets[rows_[known]];
  if (known < place) {
    time = grid_.spacing.after(time, static_cast<int64_t>(place - known));
    if (timeline.zone) {
      offset = duration_cast<Offset>(timeline.zone->get_info(date::sys_time<Time>(time)).offset);
    }
  }
  return {time + offset, offset};
}

std::vector<uint32_t> Calendar::clock() const {
  std::vector<uint32_t> clock(rows_.size());
  if (!grid_.is_dated()) {
    std::iota(clock.begin(), clock.end(), 0);
    return clock;
  }
  const Spacing& spacing = grid_.spacing;
  // From the season before, in case the clocks go back in the first hour.
  const int64_t start = spacing.season_start(local_time(0) - days(1));
  size_t last_value = rows_.size();
  while (rows_[last_value - 1] == absent) --last_value;
  for (size_t place = 0; place < rows_.size(); ++place) {
    // No window spans a gap, so counting through it will do.
    const bool in_gap = rows_[place] == absent && place < last_value;
    clock[place] = in_gap ? clock[place - 1] + 1
                          : (position(local_time(place), spacing.unit) - start) / spacing.step;
  }
  return clock;
}

std::string Calendar::label(size_t place) const {
  if (!grid_.is_timed()) return fmt::to_string(place + 1);
  const auto [local, offset] = moment(place);
  if (!grid_.is_dated()) return fmt::to_string(duration<double>(local).count());
  const date::sys_time<Time> time(local);
  const bool has_offset = !grid_.timeline.offsets.empty();
  const bool whole_days =
      grid_.spacing.unit != Unit::microsecond || Time(grid_.spacing.step) % 24h == 0h;
  if (whole_days && local % 24h == 0h && !has_offset) return date::format("%F", time);
  const bool whole_seconds = local % 1s == 0s;
  std::string text =
      whole_seconds ? date::format("%FT%T", floor<seconds>(time)) : date::format("%FT%T", time);
  if (!has_offset) return text;
  const int east = offset.count();
  return fmt::format("{}{}{:02}:{:02}", text, east < 0 ? '-' : '+', std::abs(east) / 60,
                     std::abs(east) % 60);
}

}  // namespace headbench::csv
