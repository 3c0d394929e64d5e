#include "split.hpp"

#include <algorithm>

namespace headbench::csv {

Split split_by_length(size_t length) { return {length * 7 / 10, length * 8 / 10}; }

std::optional<std::vector<Split>> split_at_shared_dates(std::span<const Series> series) {
  size_t span = 0;
  for (const Series& one : series) span = std::max(span, one.start + one.values.size());
  const Split shared = split_by_length(span);

  std::vector<Split> splits;
  for (const Series& one : series) {
    const size_t length = one.values.size();
    const auto row_at = [&](size_t cut) {
      return std::clamp(cut, one.start, one.start + length) - one.start;
    };
    const Split split{row_at(shared.validation_start), row_at(shared.test_start)};
    const Split due = split_by_length(length);
    if (2 * split.validation_start < due.validation_start ||
        2 * (split.test_start - split.validation_start) < due.test_start - due.validation_start ||
        2 * (length - split.test_start) < length - due.test_start) {
      return std::nullopt;
    }
    splits.push_back(split);
  }
  return splits;
}

}  // namespace headbench::csv
