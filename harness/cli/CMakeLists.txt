add_executable(headbench arguments.cpp compare.cpp list.cpp main.cpp new.cpp report.cpp run.cpp)
target_link_libraries(headbench PRIVATE headbench_evaluation headbench_reports Boost::program_options)
