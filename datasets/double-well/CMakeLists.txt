headbench_add_plugin(double-well SOURCES double_well.cpp euler_maruyama.cpp)
target_include_directories(double-well PRIVATE .)
