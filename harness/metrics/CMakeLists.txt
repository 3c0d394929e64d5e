add_library(headbench_metrics STATIC
  evidence.cpp path_kernels.cpp registry.cpp scorer.cpp sorted.cpp steps.cpp tally.cpp)
target_link_libraries(headbench_metrics PUBLIC headbench_statistics PRIVATE headbench::simd hwy::hwy_contrib)
# A draw ties with an observed value only if both are unscaled alike, so neither may use an FMA.
set_property(SOURCE sorted.cpp PROPERTY COMPILE_OPTIONS -ffp-contract=off)
