cmake_minimum_required(VERSION 3.25)
project(@NAME@ LANGUAGES CXX)

find_package(headbench REQUIRED)
headbench_add_plugin(head SOURCES head.cpp LIBRARIES headbench::nn)
set_target_properties(head PROPERTIES OUTPUT_NAME @NAME@)
