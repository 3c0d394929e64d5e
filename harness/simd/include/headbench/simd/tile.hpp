// All numerical work runs on 64 examples or paths at once, one in each lane.
#pragma once

#include <array>
#include <cstddef>
#include <new>
#include <span>
#include <vector>

namespace headbench {

// Whole vectors on every instruction set, and few enough for a layer's tiles to stay in cache.
inline constexpr size_t lane_count = 64;

// One feature's value in every lane.
// Not over-aligned, since GCC 12 misplaces such a return value when the caller drops it.
using Lanes = std::array<float, lane_count>;

// Features x lanes.
using Tile = std::span<Lanes>;
using ConstTile = std::span<const Lanes>;

template <class T>
struct CacheAligned {
  using value_type = T;
  static constexpr std::align_val_t line{64};

  static T* allocate(size_t count) {
    return static_cast<T*>(operator new(count * sizeof(T), line));
  }
  static void deallocate(T* memory, size_t /*count*/) { operator delete(memory, line); }
  bool operator==(const CacheAligned&) const = default;
};

// Owns a tile. Kernels take any alignment, and are fastest on this one.
using TileBuffer = std::vector<Lanes, CacheAligned<Lanes>>;

constexpr size_t tile_count(size_t paths) { return (paths + lane_count - 1) / lane_count; }

}  // namespace headbench
