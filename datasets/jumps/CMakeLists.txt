headbench_add_plugin(jumps SOURCES jumps.cpp)
