cmake_minimum_required(VERSION 3.25)
project(headbench VERSION 0.1.0 LANGUAGES C CXX)

option(HEADBENCH_WERROR "Treat compiler warnings as errors" OFF)
option(HEADBENCH_TESTS "Build the tests" ON)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_COMPILE_WARNING_AS_ERROR ${HEADBENCH_WERROR})
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers
                    -fno-math-errno)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  add_compile_options(-Wno-restrict)  # GCC bug 105329: false alarms inside std::string
endif()

# The build tree has the shape of an installed one: the executable finds the rest relative to itself.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(HEADBENCH_PLUGIN_DIR ${PROJECT_BINARY_DIR}/lib/headbench)
set(HEADBENCH_SUITE_DIR ${PROJECT_BINARY_DIR}/share/headbench/suites)

find_package(Boost 1.74 REQUIRED COMPONENTS program_options)
find_package(cereal REQUIRED)
find_package(fmt REQUIRED)
find_package(hwy REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(SQLite3 3.37 REQUIRED)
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
add_subdirectory(packaging)

if(HEADBENCH_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
