# headbench_add_benchmark(NAME SOURCES file... LIBRARIES target...)
function(headbench_add_benchmark name)
  cmake_parse_arguments(PARSE_ARGV 1 benchmark "" "" "SOURCES;LIBRARIES")
  add_executable(${name} ${benchmark_SOURCES})
  target_link_libraries(${name} PRIVATE ${benchmark_LIBRARIES})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
endfunction()

headbench_add_benchmark(calibration SOURCES calibration.cpp LIBRARIES planted)
headbench_add_benchmark(gate_rates SOURCES gate_rates.cpp LIBRARIES headbench_gate Boost::headers)
headbench_add_benchmark(stages SOURCES peak.cpp stages.cpp
                        LIBRARIES headbench_catalog headbench_scoring headbench::simd TBB::tbb)
target_compile_definitions(stages PRIVATE HEADBENCH_PLUGIN_DIR="${HEADBENCH_PLUGIN_DIR}")
add_dependencies(stages product)
