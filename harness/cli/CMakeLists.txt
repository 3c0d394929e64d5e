add_executable(headbench
  arguments.cpp
  compare.cpp
  export.cpp
  list.cpp
  main.cpp
  new.cpp
  number_flags.cpp
  report.cpp
  run.cpp
  score.cpp
  validate.cpp)
target_link_libraries(headbench PRIVATE
  headbench_evaluation headbench_exchange headbench_reports headbench_validation
  Boost::program_options)
