add_library(headbench_simd STATIC
  activation.cpp adamw.cpp dense.cpp gru.cpp lane_runs.cpp product.cpp random.cpp
  sparse_mlp.cpp sparse_product.cpp transpose.cpp)
target_include_directories(headbench_simd
  PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> PRIVATE .)
target_link_libraries(headbench_simd PUBLIC hwy::hwy)
add_library(headbench::simd ALIAS headbench_simd)
