cmake_minimum_required(VERSION 3.25)
project(examples LANGUAGES CXX)

find_package(headbench REQUIRED)
headbench_add_plugin(deep-gaussian SOURCES deep_gaussian.cpp LIBRARIES headbench::nn)
headbench_add_plugin(analogues SOURCES analogues.cpp)
headbench_add_plugin(daily SOURCES daily.cpp)
