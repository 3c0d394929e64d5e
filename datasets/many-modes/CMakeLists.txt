headbench_add_plugin(many-modes SOURCES many_modes.cpp)
