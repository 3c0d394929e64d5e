cmake_minimum_required(VERSION 3.25)
project(headbench VERSION 0.1.0 LANGUAGES C CXX)

option(HEADBENCH_TESTS "Build the tests" ON)

include(cmake/Compiler.cmake)
include(cmake/Highway.cmake)
include(cmake/PluginHeaders.cmake)

# The build tree has the shape of an installed one: the executable finds the rest relative to itself.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(HEADBENCH_PLUGIN_DIR ${PROJECT_BINARY_DIR}/lib/headbench)
set(HEADBENCH_SUITE_DIR ${PROJECT_BINARY_DIR}/share/headbench/suites)

find_package(Boost 1.74 CONFIG REQUIRED COMPONENTS program_options)
find_package(cereal REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(SQLite3 3.37 REQUIRED)
if(NOT TARGET SQLite3::SQLite3)  # newer CMake warns of the old name
  add_library(SQLite3::SQLite3 ALIAS SQLite::SQLite3)
endif()
find_package(TBB REQUIRED)
find_package(tomlplusplus REQUIRED)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)

add_subdirectory(harness)
add_subdirectory(plugins)
add_subdirectory(datasets)
add_subdirectory(reports)
add_subdirectory(harness/cli)

# All that a user needs, without the tests.
get_property(shipped_plugins GLOBAL PROPERTY HEADBENCH_PLUGINS)
add_custom_target(product DEPENDS headbench ${shipped_plugins})
headbench_use_plugin_headers(headbench_simd headbench_nn euler_maruyama ${shipped_plugins})
add_subdirectory(packaging)

if(HEADBENCH_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
