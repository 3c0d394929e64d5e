headbench_add_plugin(imbalance SOURCES imbalance.cpp)
