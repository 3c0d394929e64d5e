# Highway compiles each kernel once for each instruction set. Ours are AVX-512, AVX2, NEON and the
# plainest that the processor's family has. SVE is out, as its vectors cannot be array elements.
find_package(hwy REQUIRED)

set(instruction_sets HWY_AVX3|HWY_AVX2|HWY_NEON|HWY_EMU128|HWY_SCALAR)
if(hwy_VERSION VERSION_GREATER_EQUAL 1.0.5)
  string(APPEND instruction_sets |HWY_SSE2|HWY_NEON_WITHOUT_AES)
endif()
# On the imported target, so that all of our code agrees and a user's own kernels are not bound.
target_compile_definitions(hwy::hwy INTERFACE "HWY_DISABLED_TARGETS=~(${instruction_sets})")
