cmake_minimum_required(VERSION 3.25)
project(@NAME@ LANGUAGES CXX)

find_package(headbench REQUIRED)
headbench_add_plugin(dataset SOURCES dataset.cpp)
set_target_properties(dataset PROPERTIES OUTPUT_NAME @NAME@)
