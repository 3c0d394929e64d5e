headbench_add_plugin(ar SOURCES ar.cpp)
