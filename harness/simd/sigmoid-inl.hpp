// Included once for each instruction set, so its guard is Highway's toggle.
#if defined(HEADBENCH_SIGMOID) == defined(HWY_TARGET_TOGGLE)
#ifdef HEADBENCH_SIGMOID
#undef HEADBENCH_SIGMOID
#else
#define HEADBENCH_SIGMOID
#endif

#include <hwy/highway.h>

#include <numbers>

HWY_BEFORE_NAMESPACE();
namespace headbench::simd::HWY_NAMESPACE {

// Replaces each x by 1 / (1 + exp(-x)), within 2e-7. The vectors go through each stage together,
// since the processor cannot look far enough ahead to overlap one long chain with the next.
template <class Tag, class Vector, size_t Count>
HWY_INLINE void sigmoid(Tag d, Vector (&values)[Count]) {
  namespace hn = hwy::HWY_NAMESPACE;
  const hn::RebindToSigned<Tag> integers;
  const auto limit = hn::Set(d, 40);  // keeps clear of overflow and of denormals
  // Adding 1.5 * 2^23 rounds to a whole number, which it leaves in the low bits.
  const auto rounder = hn::Set(d, 0x1.8p23F);
  const auto to_power = hn::Set(d, -std::numbers::log2e_v<float>);
  Vector wholes[Count];
  Vector sums[Count];
  for (size_t i = 0; i < Count; ++i) {
    const auto x = hn::Clamp(values[i], hn::Neg(limit), limit);
    wholes[i] = hn::MulAdd(x, to_power, rounder);
    values[i] = hn::MulAdd(x, to_power, hn::Sub(rounder, wholes[i]));
    sums[i] = hn::Set(d, 0.00133908634F);
  }
  // 2^fraction, interpolated at the Chebyshev points of [-1/2, 1/2].
  for (const float coefficient :
       {0.00967603192F, 0.0555035711F, 0.240221075F, 0.693147188F, 1.00000008F}) {
    for (size_t i = 0; i < Count; ++i)
      sums[i] = hn::MulAdd(sums[i], values[i], hn::Set(d, coefficient));
  }
  for (size_t i = 0; i < Count; ++i) {
    const auto exponent = hn::ShiftLeft<23>(hn::BitCast(integers, wholes[i]));
    const auto exponential = hn::BitCast(d, hn::Add(hn::BitCast(integers, sums[i]), exponent));
    values[i] = hn::Div(hn::Set(d, 1), hn::Add(hn::Set(d, 1), exponential));
  }
}

}  // namespace headbench::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
