// Random numbers that depend on what they are for, never on the order in which work is done.
#pragma once

#include <cstdint>
#include <string_view>

#include "headbench/simd/tile.hpp"

namespace headbench {

// Names a stream like a path: Key(seed) / "sample" / context / draw.
class Key {
 public:
  explicit constexpr Key(uint64_t seed) : bits_(mix(seed)) {}

  constexpr Key operator/(uint64_t index) const { return Key(bits_ + index * golden_ratio); }

  constexpr Key operator/(std::string_view purpose) const {
    Key key = *this;
    for (const char letter : purpose) key = key / static_cast<uint64_t>(letter);
    return key;
  }

  // A key is itself a random number, enough for one choice.
  constexpr uint64_t bits() const { return bits_; }
  constexpr size_t below(size_t count) const { return bits_ % count; }
  constexpr double uniform() const { return (static_cast<double>(bits_ >> 12) + 0.5) * 0x1p-52; }

 private:
  static constexpr uint64_t golden_ratio = 0x9e3779b97f4a7c15;

  // SplitMix64 (Steele, Lea and Flood, 2014).
  static constexpr uint64_t mix(uint64_t bits) {
    bits += golden_ratio;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
  }

  uint64_t bits_;
};

// An independent xoshiro128++ stream (Blackman and Vigna, 2021) in each lane.
class Streams {
 public:
  using State = std::array<std::array<uint32_t, lane_count>, 4>;

  // Lane i follows key / (first + i).
  explicit Streams(Key key, uint64_t first = 0) {
    for (size_t lane = 0; lane < lane_count; ++lane) seed(lane, key / (first + lane));
  }

  void seed(size_t lane, Key key) {
    for (uint64_t half = 0; half < 2; ++half) {
      const uint64_t bits = (key / half).bits();
      state_[2 * half][lane] = static_cast<uint32_t>(bits);
      state_[2 * half + 1][lane] = static_cast<uint32_t>(bits >> 32);
    }
  }

  // Strictly between 0 and 1.
  Lanes uniform();

  Lanes normal();

  // Normals come in pairs, so filling many rows at once costs half as much a row.
  void fill_normal(Tile out);

 private:
  State state_{};
};

}  // namespace headbench
