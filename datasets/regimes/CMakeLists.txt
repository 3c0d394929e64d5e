headbench_add_plugin(regimes SOURCES regimes.cpp)
