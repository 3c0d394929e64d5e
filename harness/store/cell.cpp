#include "harness/store/cell.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace headbench::store {

const Score* MetricScores::find(const std::string& slice, size_t step) const {
  const auto found = std::ranges::find_if(
      scores, [&](const Score& score) { return score.step == step && score.slice == slice; });
  return found == scores.end() ? nullptr : &*found;
}

const MetricScores* Cell::find(const std::string& metric) const {
  const auto found = std::ranges::find(metrics, metric, &MetricScores::name);
  return found == metrics.end() ? nullptr : &*found;
}

std::string differences(const Properties& these, const Properties& others) {
  const auto value = [](const Properties& properties, const std::string& key) {
    return properties.contains(key) ? properties.at(key) : "unset";
  };
  Properties both = these;
  both.insert(others.begin(), others.end());
  std::vector<std::string> parts;
  for (const auto& [key, unused] : both) {
    if (value(these, key) == value(others, key)) continue;
    parts.push_back(fmt::format("{} {}, not {}", key, value(these, key), value(others, key)));
  }
  return fmt::to_string(fmt::join(parts, "; "));
}

}  // namespace headbench::store
