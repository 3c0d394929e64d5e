find_package(Catch2 REQUIRED)

function(has_numpy result program)
  execute_process(COMMAND ${program} -c "import numpy" RESULT_VARIABLE status ERROR_QUIET)
  if(NOT status EQUAL 0)
    set(${result} FALSE PARENT_SCOPE)
  endif()
endfunction()
find_program(HEADBENCH_TEST_PYTHON python3 VALIDATOR has_numpy DOC "A Python with NumPy")
if(NOT HEADBENCH_TEST_PYTHON)
  set(HEADBENCH_TEST_PYTHON /usr/bin/python3)  # where ./dev test will install it
endif()

add_library(test_support STATIC support/loaded_plugin.cpp support/workspace.cpp)
target_include_directories(test_support PUBLIC . ${PROJECT_SOURCE_DIR})
# Catch2's macros are slow to optimise, and the work under test is in the libraries.
target_compile_options(test_support PUBLIC -Og)
target_link_libraries(test_support PUBLIC headbench::sdk Catch2::Catch2 fmt::fmt
                      PRIVATE SQLite3::SQLite3 ${CMAKE_DL_LIBS})
target_compile_definitions(test_support PUBLIC
  HEADBENCH_TEST_PYTHON="${HEADBENCH_TEST_PYTHON}"
  HEADBENCH_BINARY_DIR="${PROJECT_BINARY_DIR}"
  HEADBENCH_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
  HEADBENCH_PLUGIN_DIR="${HEADBENCH_PLUGIN_DIR}")

add_library(test_main STATIC support/main.cpp)
target_link_libraries(test_main PUBLIC Catch2::Catch2)
target_compile_options(test_main PRIVATE -O0)

# headbench_add_test(NAME SOURCES file... [LIBRARIES target...] [NEEDS target...])
# One program, compiled as one unit. Each file is a test of its own for CTest.
function(headbench_add_test name)
  cmake_parse_arguments(PARSE_ARGV 1 test "" "" "SOURCES;LIBRARIES;NEEDS")
  add_executable(${name}_test ${test_SOURCES})
  target_link_libraries(${name}_test PRIVATE test_support test_main ${test_LIBRARIES})
  set_target_properties(${name}_test PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0
                        RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  if(test_NEEDS)
    add_dependencies(${name}_test ${test_NEEDS})
  endif()
  foreach(source IN LISTS test_SOURCES)
    get_filename_component(file ${source} NAME_WE)
    string(REPLACE _test "" topic ${name}.${file})
    add_test(NAME ${topic} COMMAND ${name}_test --filenames-as-tags "[#${file}]~[.]")
    set_tests_properties(${topic} PROPERTIES SKIP_RETURN_CODE 77)
  endforeach()
endfunction()

if(NOT CMAKE_BUILD_TYPE STREQUAL Sanitized)
  add_subdirectory(benchmarks)
endif()
add_subdirectory(datasets)
add_subdirectory(install)
add_subdirectory(plugins)

add_library(abi_as_c OBJECT sdk/abi_as_c.c)
target_link_libraries(abi_as_c PRIVATE headbench::abi)

add_library(planted STATIC statistics/planted.cpp statistics/studies.cpp)
target_link_libraries(planted PUBLIC headbench_gate headbench_catalog headbench_scoring test_support)
add_dependencies(planted product test_plugins)

file(GLOB heads CONFIGURE_DEPENDS heads/*_test.cpp)
file(GLOB harness CONFIGURE_DEPENDS figures/*_test.cpp metrics/*_test.cpp run/*_test.cpp sdk/*_test.cpp statistics/*_test.cpp store/*_test.cpp)
file(GLOB end_to_end CONFIGURE_DEPENDS end_to_end/*_test.cpp reports/*_test.cpp)
file(GLOB nightly CONFIGURE_DEPENDS nightly/*_test.cpp)

headbench_add_test(kernels SOURCES simd/kernels_test.cpp LIBRARIES euler_maruyama)
headbench_add_test(heads SOURCES ${heads} LIBRARIES Boost::headers headbench::nn NEEDS product)
headbench_add_test(harness SOURCES ${harness} LIBRARIES planted headbench_run headbench_reports_page)
headbench_add_test(end_to_end SOURCES ${end_to_end} LIBRARIES nlohmann_json::nlohmann_json
                   NEEDS product test_plugins)
headbench_add_test(nightly SOURCES ${nightly} LIBRARIES headbench_store NEEDS product test_plugins)
