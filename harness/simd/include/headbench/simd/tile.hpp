// All numerical work runs on 64 examples or paths at once, one in each lane.
#pragma once

#include <array>
#include <cstddef>
#include <span>

namespace headbench {

// Whole vectors on every instruction set, and few enough for a layer's tiles to stay in cache.
inline constexpr size_t lane_count = 64;

// One feature's value in every lane.
struct alignas(64) Lanes : std::array<float, lane_count> {};

// Features x lanes.
using Tile = std::span<Lanes>;
using ConstTile = std::span<const Lanes>;

constexpr size_t tile_count(size_t paths) { return (paths + lane_count - 1) / lane_count; }

}  // namespace headbench
