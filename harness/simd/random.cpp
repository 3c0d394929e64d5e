#include "headbench/simd/random.hpp"

#include <numbers>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "random.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h must come first.
#include <hwy/contrib/math/math-inl.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace headbench::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::CappedTag<float, 16>;
using Words = hn::RebindToUnsigned<Floats>;
using Integers = hn::RebindToSigned<Floats>;

HWY_INLINE hn::Vec<Words> next_word(Streams::State& state, size_t lane) {
  const Words d;
  const auto s0 = hn::LoadU(d, &state[0][lane]);
  const auto s1 = hn::LoadU(d, &state[1][lane]);
  const auto s2 = hn::LoadU(d, &state[2][lane]);
  const auto s3 = hn::LoadU(d, &state[3][lane]);
  const auto even = hn::Xor(s0, s2);
  const auto odd = hn::Xor(s1, s3);
  hn::StoreU(hn::Xor(s0, odd), d, &state[0][lane]);
  hn::StoreU(hn::Xor(s1, even), d, &state[1][lane]);
  hn::StoreU(hn::Xor(even, hn::ShiftLeft<9>(s1)), d, &state[2][lane]);
  hn::StoreU(hn::RotateRight<21>(odd), d, &state[3][lane]);
  return hn::Add(hn::RotateRight<25>(hn::Add(s0, s3)), s0);
}

// The word's top `Bits` bits as the midpoint of a cell of (0, 1).
template <int Bits>
HWY_INLINE hn::Vec<Floats> to_unit(hn::Vec<Words> word) {
  const Floats d;
  constexpr float cell = 1.0F / static_cast<float>(1ULL << Bits);
  const auto count = hn::ConvertTo(d, hn::BitCast(Integers(), hn::ShiftRight<32 - Bits>(word)));
  return hn::MulAdd(count, hn::Set(d, cell), hn::Set(d, cell / 2));
}

void fill_uniform(Streams::State& state, Lanes& out) {
  const Floats d;
  for (size_t lane = 0; lane < lane_count; lane += hn::Lanes(d)) {
    hn::StoreU(to_unit<23>(next_word(state, lane)), d, &out[lane]);
  }
}

// The Taylor series of sin(x) / x (from Power 1) or cos(x) (from 0): within 6e-8 up to pi / 2.
template <int Power>
HWY_INLINE hn::Vec<Floats> taylor(hn::Vec<Floats> square, float coefficient = 1) {
  const auto term = hn::Set(Floats(), coefficient);
  if constexpr (Power >= 11) {
    return term;
  } else {
    const float next = -coefficient / ((Power + 1) * (Power + 2));
    return hn::MulAdd(square, taylor<Power + 2>(square, next), term);
  }
}

// Box-Muller. The angle covers half a turn, so needs no range reduction; a spare bit picks the
// half.
void fill_normal(Streams::State& state, Tile out) {
  const Floats d;
  constexpr float pi = std::numbers::pi_v<float>;
  Lanes radii;
  Lanes spare;
  for (size_t row = 0; row < out.size(); row += 2) {
    Lanes& first = out[row];
    Lanes& second = row + 1 < out.size() ? out[row + 1] : spare;
    // Two short loops keep more lanes in flight than one long one.
    for (size_t lane = 0; lane < lane_count; lane += hn::Lanes(d)) {
      const auto log = hn::Log(d, to_unit<31>(next_word(state, lane)));
      hn::StoreU(hn::Mul(hn::Set(d, -2), log), d, &radii[lane]);
    }
    for (size_t lane = 0; lane < lane_count; lane += hn::Lanes(d)) {
      const auto word = next_word(state, lane);
      const auto angle = hn::MulSub(to_unit<23>(word), hn::Set(d, pi), hn::Set(d, pi / 2));
      const auto square = hn::Mul(angle, angle);
      const auto sign = hn::BitCast(d, hn::ShiftLeft<31>(word));
      const auto radius = hn::Xor(hn::Sqrt(hn::LoadU(d, &radii[lane])), sign);
      hn::StoreU(hn::Mul(radius, taylor<0>(square)), d, &first[lane]);
      hn::StoreU(hn::Mul(hn::Mul(radius, angle), taylor<1>(square)), d, &second[lane]);
    }
  }
}

}  // namespace headbench::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace headbench {
HWY_EXPORT(fill_uniform);
HWY_EXPORT(fill_normal);

Lanes Streams::uniform() {
  Lanes out;
  HWY_DYNAMIC_DISPATCH(fill_uniform)(state_, out);
  return out;
}

Lanes Streams::normal() {
  Lanes out;
  fill_normal({&out, 1});
  return out;
}

void Streams::fill_normal(Tile out) { HWY_DYNAMIC_DISPATCH(fill_normal)(state_, out); }

}  // namespace headbench
#endif
