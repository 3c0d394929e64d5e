// Arithmetic on all lanes at once.
#pragma once

#include <algorithm>
#include <cmath>

#include "headbench/simd/tile.hpp"

namespace headbench::nn {

inline Lanes each(const auto& value_in) {
  Lanes values;
  for (size_t lane = 0; lane < lane_count; ++lane) values[lane] = value_in(lane);
  return values;
}

inline Lanes all(float value) {
  return each([=](size_t) { return value; });
}

inline Lanes operator+(const Lanes& a, const Lanes& b) {
  return each([&](size_t i) { return a[i] + b[i]; });
}
inline Lanes operator-(const Lanes& a, const Lanes& b) {
  return each([&](size_t i) { return a[i] - b[i]; });
}
inline Lanes operator*(const Lanes& a, const Lanes& b) {
  return each([&](size_t i) { return a[i] * b[i]; });
}
inline Lanes operator/(const Lanes& a, const Lanes& b) {
  return each([&](size_t i) { return a[i] / b[i]; });
}
inline Lanes operator*(float a, const Lanes& b) {
  return each([&](size_t i) { return a * b[i]; });
}

inline Lanes lower_of(const Lanes& a, const Lanes& b) {
  return each([&](size_t i) { return std::min(a[i], b[i]); });
}
inline Lanes higher_of(const Lanes& a, const Lanes& b) {
  return each([&](size_t i) { return std::max(a[i], b[i]); });
}
inline Lanes middle_of(const Lanes& a, const Lanes& b, const Lanes& c) {
  return higher_of(lower_of(a, b), lower_of(higher_of(a, b), c));
}

inline Lanes log_of(const Lanes& a) {
  return each([&](size_t i) { return std::log(a[i]); });
}

// 0 where the divisor is.
inline Lanes ratio(const Lanes& a, const Lanes& b) {
  return each([&](size_t i) { return b[i] == 0 ? 0 : a[i] / b[i]; });
}

inline Lanes mean_of(ConstTile rows) {
  Lanes sum{};
  for (const Lanes& row : rows) sum = sum + row;
  return 1 / static_cast<float>(rows.size()) * sum;
}

}  // namespace headbench::nn
