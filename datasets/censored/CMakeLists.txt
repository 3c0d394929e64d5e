headbench_add_plugin(censored SOURCES censored.cpp)
