#include "series/split.hpp"

#include <algorithm>
#include <optional>
#include <ranges>

#include "parse/numbers.hpp"
#include "parse/refusal.hpp"

namespace headbench::csv {
namespace {

struct Cut {
  double share = 0;
  std::optional<size_t> place;  // of a date, in steps from the oldest row of any series
};

// Of each series, the first place at or after a local date, or its length if it ends before.
std::vector<size_t> places_of(const Grid& grid, std::string_view option, const std::string& text,
                              std::string_view expected) {
  const Stamp stamp = split_stamp(text);
  const auto day = parse_day(stamp.day, DateOrder::day_first);
  const auto other = parse_day(stamp.day, DateOrder::month_first);
  const auto clock = parse_clock(stamp.clock);
  if (!day || (other && other != day) || !clock || clock->offset) {
    refuse("{}={} is {} a local date such as 2024-01-31", option, text, expected);
  }
  if (!grid.is_dated()) {
    refuse("{}={} needs a column of dates; name one with time=, or leave the option out", option,
           text);
  }
  std::vector<size_t> places;
  places.reserve(grid.series.size());
  for (const Series& series : grid.series) {
    places.push_back(*std::ranges::partition_point(
        std::views::iota(size_t{0}, series.rows.size()),
        [&](size_t at) { return grid.local_time(series.rows, at).first < *day + clock->time; }));
  }
  return places;
}

Cut read_cut(const Grid& grid, std::string_view option, const std::string& text) {
  const auto share = parse_number(text, DecimalMark::point);
  if (share && *share > 0 && *share < 1) return {*share};
  const std::vector<size_t> places =
      places_of(grid, option, text, "neither a share such as 0.2 nor");
  size_t first = SIZE_MAX;
  for (size_t i = 0; i < places.size(); ++i) {
    const Series& series = grid.series[i];
    if (places[i] < series.rows.size()) first = std::min(first, series.start + places[i]);
  }
  if (first == 0 || first == SIZE_MAX) {
    refuse("{}={} leaves no rows on one side; choose a date within the file's ({})", option, text,
           grid.description);
  }
  return {.place = first};
}

Split cut_span(size_t span, const Cut& validation, const Cut& test) {
  const auto length = static_cast<double>(span);
  const double test_start =
      test.place ? static_cast<double>(*test.place) : length * (1 - test.share);
  const double validation_start = validation.place ? static_cast<double>(*validation.place)
                                                   : test_start - length * validation.share;
  if (validation_start <= 0 || validation_start >= test_start) {
    refuse(
        "validation= and test= leave nothing for {}; training comes first, then validation, then "
        "the test",
        validation_start <= 0 ? "training" : "validation");
  }
  constexpr double rounding = 1e-6;  // 0.7 * 100 is just under 70
  return {static_cast<size_t>(validation_start + rounding),
          static_cast<size_t>(test_start + rounding)};
}

bool keeps_half(const Split& split, const Split& due, size_t length) {
  return 2 * split.validation_start >= due.validation_start &&
         2 * (split.test_start - split.validation_start) >= due.test_start - due.validation_start &&
         2 * (length - split.test_start) >= length - due.test_start;
}

}  // namespace

void drop_from(const std::string& end, Grid& grid) {
  const std::vector<size_t> places = places_of(grid, "end", end, "not");
  for (size_t i = 0; i < places.size(); ++i) grid.series[i].rows.resize(places[i]);
  std::erase_if(grid.series, [](const Series& series) { return series.rows.empty(); });
  if (grid.series.empty()) refuse("end={} is before the first row; choose a later date", end);
}

bool split_series(Grid& grid, const SplitOptions& options, size_t stride) {
  const Cut validation = read_cut(grid, "validation", options.validation);
  const Cut test = read_cut(grid, "test", options.test);
  const bool by_shares = !validation.place && !test.place;
  size_t span = 0;
  for (const Series& one : grid.series) span = std::max(span, one.start + one.rows.size());
  const Split shared = cut_span(span, validation, test);

  bool at_same_dates = grid.is_timed();
  for (Series& one : grid.series) {
    const size_t length = one.rows.size();
    const auto row_at = [&](size_t cut) {
      return std::clamp(cut, one.start, one.start + length) - one.start;
    };
    one.split = {row_at(shared.validation_start), row_at(shared.test_start)};
    if (by_shares)
      at_same_dates &= keeps_half(one.split, cut_span(length, validation, test), length);
  }
  for (auto& [id, rows, start, split] : grid.series) {
    if (!at_same_dates) split = cut_span(rows.size(), validation, test);
    if (stride == 1) continue;
    const std::vector<uint32_t> clock = grid.clock(rows);
    const auto move_back = [&](size_t& cut) {
      while (cut > 0 && cut < clock.size() && clock[cut] % stride != 0) --cut;
    };
    if (!test.place) move_back(split.test_start);
    if (!validation.place) move_back(split.validation_start);
    split.validation_start = std::min(split.validation_start, split.test_start);
  }
  return at_same_dates;
}

size_t split_by_windows(Grid& grid, const SplitOptions& options, size_t horizon) {
  const Cut validation = read_cut(grid, "validation", options.validation);
  if (validation.place) refuse("with windows=, validation= is a share such as 0.1, not a date");
  size_t short_series = 0;
  for (Series& series : grid.series) {
    const size_t length = series.rows.size();
    const size_t windows = std::min(options.windows, (length - 1) / horizon);
    short_series += windows < options.windows ? 1 : 0;
    const size_t test_start = length - windows * horizon;
    const size_t held =
        std::max(horizon, static_cast<size_t>(validation.share * static_cast<double>(test_start)));
    series.split = {test_start - std::min(held, test_start), test_start};
  }
  return short_series;
}

}  // namespace headbench::csv
