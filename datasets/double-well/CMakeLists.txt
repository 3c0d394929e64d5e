add_library(euler_maruyama STATIC euler_maruyama.cpp)
target_include_directories(euler_maruyama PRIVATE .)
target_link_libraries(euler_maruyama PUBLIC headbench::simd)
headbench_add_plugin(double-well SOURCES double_well.cpp LIBRARIES euler_maruyama)
