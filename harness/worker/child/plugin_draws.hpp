// What a plugin draws, on its way to the parent.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>

#include <fmt/format.h>

#include "harness/model/dataset.hpp"
#include "harness/model/failure.hpp"

namespace headbench::worker {

// Output buffers start as a NaN that no arithmetic produces.
inline constexpr uint32_t unwritten_bits = 0x7fc0beef;
inline constexpr float unwritten = std::bit_cast<float>(unwritten_bits);

inline std::string describe_bad(float value) {
  return std::bit_cast<uint32_t>(value) == unwritten_bits ? "left unwritten"
                                                          : fmt::to_string(value);
}

// Plugins draw through the gap, so that none has to know of it; this keeps each path's horizon.
// Throws, naming the place, unless every draw was written and is finite.
inline Draws accept_draws(std::vector<float> values, size_t per_context, WindowSize size,
                          uint64_t first_index) {
  const size_t paths = values.size() / size.drawn();
  for (size_t path = 0; size.gap > 0 && path < paths; ++path) {
    std::copy_n(&values[path * size.drawn() + size.gap], size.horizon,
                &values[path * size.horizon]);
  }
  values.resize(paths * size.horizon);
  // A count is vectorised, and a search is not.
  const auto is_bad = [](float value) { return !std::isfinite(value); };
  if (std::ranges::count_if(values, is_bad) == 0)
    return {per_context, size.horizon, std::move(values)};
  const auto bad = std::ranges::find_if(values, is_bad);
  const auto index = static_cast<size_t>(bad - values.begin());
  throw PluginFailure(
      Failure::Kind::bad_output,
      fmt::format("a draw is {} at context {}, step {}", describe_bad(*bad),
                  first_index + index / size.horizon / per_context, index % size.horizon + 1));
}

}  // namespace headbench::worker
