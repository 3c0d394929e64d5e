add_executable(headbench
  accept.cpp
  arguments.cpp
  check.cpp
  compare.cpp
  describe.cpp
  export.cpp
  history.cpp
  forecast.cpp
  list.cpp
  main.cpp
  merge.cpp
  new.cpp
  number_flags.cpp
  report.cpp
  run.cpp
  score.cpp
  submit.cpp
  validate.cpp)
target_link_libraries(headbench PRIVATE
  headbench_evaluation headbench_exchange headbench_reports headbench_validation
  Boost::program_options nlohmann_json::nlohmann_json)
