find_package(Catch2 REQUIRED)

add_library(test_support STATIC support/loaded_plugin.cpp support/workspace.cpp)
target_include_directories(test_support PUBLIC . ${PROJECT_SOURCE_DIR})
target_link_libraries(test_support PUBLIC headbench::sdk Catch2::Catch2 fmt::fmt
                      PRIVATE SQLite::SQLite3 ${CMAKE_DL_LIBS})
target_compile_definitions(test_support PUBLIC
  HEADBENCH_BINARY_DIR="${PROJECT_BINARY_DIR}"
  HEADBENCH_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
  HEADBENCH_PLUGIN_DIR="${HEADBENCH_PLUGIN_DIR}")

if(Catch2_VERSION VERSION_LESS 3)
  add_library(test_main STATIC support/main.cpp)
  target_link_libraries(test_main PUBLIC Catch2::Catch2)
  target_compile_options(test_main PRIVATE -O0)
else()
  add_library(test_main ALIAS Catch2::Catch2WithMain)
endif()

# headbench_add_test(NAME SOURCES file... [LIBRARIES target...] [NEEDS target...])
function(headbench_add_test name)
  cmake_parse_arguments(PARSE_ARGV 1 test "" "" "SOURCES;LIBRARIES;NEEDS")
  add_executable(${name}_test ${test_SOURCES})
  target_link_libraries(${name}_test PRIVATE test_support test_main ${test_LIBRARIES})
  # Catch2's macros are slow to optimise, and the work under test is in the libraries.
  target_compile_options(${name}_test PRIVATE -Og)
  set_target_properties(${name}_test PROPERTIES
                        RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  if(test_NEEDS)
    add_dependencies(${name}_test ${test_NEEDS})
  endif()
  add_test(NAME ${name} COMMAND ${name}_test)
endfunction()

add_subdirectory(benchmarks)
add_subdirectory(datasets)
add_subdirectory(install)
add_subdirectory(nightly)
add_subdirectory(plugins)

add_library(abi_as_c OBJECT sdk/abi_as_c.c)
target_link_libraries(abi_as_c PRIVATE headbench::abi)

headbench_add_test(kernels SOURCES simd/kernels_test.cpp LIBRARIES euler_maruyama)
headbench_add_test(heads
  SOURCES heads/diffusion_test.cpp heads/flow_test.cpp heads/gradient_test.cpp heads/gru_test.cpp
          heads/laws_test.cpp heads/training_test.cpp heads/whole_horizon_test.cpp
  LIBRARIES Boost::headers ddpm_joint_model NEEDS product)
headbench_add_test(metrics SOURCES metrics/crps_test.cpp metrics/shape_test.cpp
                   LIBRARIES headbench_metrics)

add_library(planted STATIC statistics/planted.cpp)
target_link_libraries(planted PUBLIC headbench_evaluation headbench_reports test_support)
add_dependencies(planted product test_plugins)
headbench_add_test(statistics
  SOURCES reports/leaderboard_test.cpp statistics/estimate_test.cpp statistics/verdicts_test.cpp
  LIBRARIES planted)

headbench_add_test(real_series SOURCES end_to_end/day_ahead_test.cpp end_to_end/forecast_test.cpp
                   LIBRARIES nlohmann_json::nlohmann_json NEEDS product)
headbench_add_test(evaluation
  SOURCES evaluation/crew_test.cpp evaluation/parallel_test.cpp evaluation/suite_test.cpp
          evaluation/task_test.cpp
  LIBRARIES headbench_evaluation TBB::tbb)
headbench_add_test(end_to_end SOURCES end_to_end/faults_test.cpp end_to_end/run_test.cpp
                   end_to_end/verdicts_test.cpp
                   NEEDS product test_plugins)
headbench_add_test(tables SOURCES reports/tables_test.cpp
                   LIBRARIES nlohmann_json::nlohmann_json NEEDS product)
headbench_add_test(python SOURCES end_to_end/python_test.cpp
                   NEEDS headbench python climatology double-well ramps)
headbench_add_test(drop_in SOURCES end_to_end/exchange_test.cpp end_to_end/validate_test.cpp
                   NEEDS product test_plugins)
