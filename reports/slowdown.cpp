#include "reports/slowdown.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace headbench::reports {
namespace {

// Busy neighbours on shared caches and hyperthreads change processor time by less than this.
constexpr double smallest_ratio = 1.5;
constexpr double smallest_seconds = 0.25;

std::string hardware_of(const store::Cell& cell) {
  const auto value = [&](const std::string& key) {
    return cell.environment.contains(key) ? cell.environment.at(key) : "";
  };
  return value("processor") + value("instruction_set");
}

double median_seconds(const Entry& entry, const std::string& hardware) {
  std::vector<double> seconds;
  for (const store::Cell& cell : entry.cells) {
    if (hardware_of(cell) == hardware) seconds.push_back(cell.fit_seconds + cell.sample_seconds);
  }
  std::ranges::sort(seconds);
  return seconds.empty() ? NAN : seconds[seconds.size() / 2];
}

}  // namespace

std::string slowdown(const Entry& baseline, const Entry& candidate) {
  for (const store::Cell& cell : candidate.cells) {
    if (cell.fit_seconds + cell.sample_seconds < smallest_seconds) continue;
    const double before = median_seconds(baseline, hardware_of(cell));
    const double after = median_seconds(candidate, hardware_of(cell));
    if (after > before * smallest_ratio && after > before + smallest_seconds) {
      return fmt::format("{:.2f} s a cell, not {:.2f} s", after, before);
    }
  }
  return "";
}

}  // namespace headbench::reports
