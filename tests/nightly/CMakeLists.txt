headbench_add_test(nightly SOURCES check_test.cpp store_test.cpp LIBRARIES headbench_store
                   NEEDS product narrow throws)

add_executable(gate_rates ../benchmarks/gate_rates.cpp)
target_link_libraries(gate_rates PRIVATE headbench_reports Boost::headers)
set_target_properties(gate_rates PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
