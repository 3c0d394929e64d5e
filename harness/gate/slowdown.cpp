#include "harness/gate/slowdown.hpp"

#include <fmt/format.h>

namespace headbench::gate {
namespace {

// Busy neighbours on shared caches and hyperthreads change processor time by less than this.
constexpr double smallest_ratio = 1.5;
constexpr double smallest_seconds = 0.25;

std::string hardware_of(const Cell& cell) {
  return cell.origin.platform.processor + cell.origin.platform.instruction_set;
}

double median_seconds(const analysis::Entry& entry, const std::string& hardware) {
  std::vector<double> seconds;
  for (const Cell& cell : entry.cells) {
    if (hardware_of(cell) == hardware) seconds.push_back(cell.cost.seconds());
  }
  std::ranges::sort(seconds);
  return seconds.empty() ? NAN : seconds[seconds.size() / 2];
}

}  // namespace

std::string slowdown(const analysis::Entry& baseline, const analysis::Entry& night) {
  for (const Cell& cell : night.cells) {
    if (cell.cost.seconds() < smallest_seconds) continue;
    const double before = median_seconds(baseline, hardware_of(cell));
    const double after = median_seconds(night, hardware_of(cell));
    if (after > before * smallest_ratio && after > before + smallest_seconds) {
      return fmt::format("{:.2f} s a cell, not {:.2f} s", after, before);
    }
  }
  return "";
}

}  // namespace headbench::gate
