headbench_add_plugin(two-bumps SOURCES two_bumps.cpp)
