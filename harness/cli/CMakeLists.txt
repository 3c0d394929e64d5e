headbench_add_layer(. LIBRARIES Boost::program_options)
headbench_add_layer(commands)
add_executable(headbench ${PROJECT_SOURCE_DIR}/cmake/prelude.cpp)
target_link_libraries(headbench PRIVATE headbench_cli_commands)
