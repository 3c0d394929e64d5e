#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "harness/host/failure.hpp"
#include "harness/host/protocol.hpp"

namespace headbench::host {

// Output buffers start as a NaN that no arithmetic produces.
inline constexpr uint32_t unwritten_bits = 0x7fc0beef;
inline constexpr float unwritten = std::bit_cast<float>(unwritten_bits);

// Throws, naming the place, unless every draw was written and is finite.
inline void check_draws(const Draws& draws, size_t per_context, size_t horizon,
                        uint64_t first_index) {
  const auto bad = std::ranges::find_if(draws, [](float value) { return !std::isfinite(value); });
  if (bad == draws.end()) return;
  const auto index = static_cast<size_t>(bad - draws.begin());
  const bool is_unwritten = std::bit_cast<uint32_t>(*bad) == unwritten_bits;
  throw PluginFailure(
      status::bad_output,
      fmt::format("a draw is {} at context {}, step {}",
                  is_unwritten ? "left unwritten" : fmt::format("{}", *bad),
                  first_index + index / horizon / per_context, index % horizon + 1));
}

}  // namespace headbench::host
