// Included once for each instruction set, so its guard is Highway's toggle.
#if defined(HEADBENCH_MASK_BITS) == defined(HWY_TARGET_TOGGLE)
#ifdef HEADBENCH_MASK_BITS
#undef HEADBENCH_MASK_BITS
#else
#define HEADBENCH_MASK_BITS
#endif

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace headbench::simd::HWY_NAMESPACE {

// A bit for each of a mask's lanes.
template <class Tag, class Mask>
HWY_INLINE uint64_t bits_of(Tag d, Mask mask) {
  uint64_t bits = 0;
  hwy::HWY_NAMESPACE::StoreMaskBits(d, mask, reinterpret_cast<uint8_t*>(&bits));
  return bits;
}

}  // namespace headbench::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
