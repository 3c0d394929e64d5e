#include "harness/task/contexts.hpp"

#include <numbers>
#include <set>
#include <utility>

#include "harness/statistics/blocks.hpp"
#include "harness/task/missing.hpp"

namespace headbench {
namespace {

struct Choice {
  size_t time, series, start;  // the first within the split
};

// Whether evenly spaced windows would all start at about one time of the season.
bool keeps_step_with_season(const Calendar& calendar, size_t available, size_t count) {
  const auto season = static_cast<double>(calendar.season);
  const double spacing =
      static_cast<double>(available * calendar.stride) / static_cast<double>(count);
  return calendar.stride < calendar.season && 2 * spacing > season &&
         std::abs(std::remainder(spacing, season)) * static_cast<double>(count) < season;
}

// Of `count` equal stretches of the windows, each gives one: its middle one, or else one at an
// offset that moves on by the golden ratio, and so keeps step with no period.
size_t place_of(size_t choice, size_t count, size_t available, bool is_staggered) {
  if (!is_staggered) return (2 * choice + 1) * available / (2 * count);
  const size_t begin = choice * available / count, end = (choice + 1) * available / count;
  const double offset = std::fmod(0.5 + static_cast<double>(choice) * std::numbers::phi, 1);
  return begin + static_cast<size_t>(offset * static_cast<double>(end - begin));
}

size_t dof_across_series(std::span<const Choice> chosen) {
  std::set<size_t> series;
  for (const Choice& choice : chosen) series.insert(choice.series);
  const size_t blocks = statistics::block_count(chosen.size());
  return series.size() >= blocks ? blocks - 1
                                 : std::min(series.size() / 2, statistics::most_dependent_dof);
}

}  // namespace

ContextSet choose_contexts(const Dataset& dataset, const Sizes& sizes, Split split,
                           bool may_spread) {
  const WindowSize window = sizes.window;
  ContextSet set{split};
  size_t series_count = 0;
  const auto count_windows = [&](bool on_stride) {
    size_t last = SIZE_MAX;
    const auto add = [&](size_t, size_t series) {
      ++set.available;
      series_count += std::exchange(last, series) == series ? 0 : 1;
    };
    for_each_window(dataset, window, split, add, on_stride);
    return set.available;
  };
  // A validation period may be too short to hold a window on the stride.
  const bool on_stride = count_windows(true) > 0;
  if (!on_stride) count_windows(false);

  const size_t count = std::min(set.available, sizes.contexts);
  // Series of one length would all give windows at the same few dates.
  const bool is_panel = series_count > 1 && set.available > series_count;
  const bool is_staggered =
      may_spread && count < set.available &&
      (is_panel || keeps_step_with_season(dataset.calendar, set.available, count));
  std::vector<Choice> chosen;
  size_t seen = 0, latest = 0, next = place_of(0, count, set.available, is_staggered);
  const auto consider = [&](size_t start, size_t series) {
    if (seen++ != next) return;
    const SeriesRows& rows = dataset.series[series];
    const size_t begin =
        std::max(rows_of(rows, split).first, rows.begin + (dataset.is_padded ? 0 : window.lead()));
    chosen.push_back({start + window.lead() - begin, series, start});
    latest = std::max(latest, chosen.back().time);
    next = place_of(chosen.size(), count, set.available, is_staggered);
  };
  for_each_window(dataset, window, split, consider, on_stride);

  // Windows that all overlap tell nothing of other times.
  const bool is_brief = latest < window.horizon;
  const bool goes_by_series = is_brief && (may_spread || latest == 0);
  set.is_spread = is_staggered || (goes_by_series && series_count > 1 && latest > 0);
  set.is_of_one_time = goes_by_series && series_count > 1 && !dataset.has_truth;
  if (goes_by_series) {
    set.dof = dof_across_series(chosen);
  } else {
    // A block then holds the same days of all series, and so the shocks that they share.
    std::ranges::stable_sort(chosen, {}, &Choice::time);
    const double horizons = static_cast<double>(latest) / static_cast<double>(window.horizon);
    set.dof = is_brief ? 0 : statistics::dependent_dof(count, horizons);
  }
  for (const Choice& choice : chosen) {
    set.starts.push_back(choice.start);
    set.series.push_back(choice.series);
    set.is_spread |= count_missing(dataset.table.target, choice.start, window.length()) > 0;
  }
  return set;
}

}  // namespace headbench
