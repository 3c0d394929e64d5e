headbench_add_plugin(arch SOURCES arch.cpp)
