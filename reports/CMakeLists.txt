add_library(headbench_reports STATIC
  comparison.cpp csv.cpp diagnosis.cpp entry.cpp formats.cpp leaderboard.cpp leaderboard_table.cpp
  markdown.cpp shown.cpp summary_table.cpp terminal.cpp)
target_link_libraries(headbench_reports PUBLIC headbench_statistics headbench_store)
target_sources(headbench_reports PRIVATE
  check.cpp check_table.cpp gate.cpp history.cpp junit.cpp shift.cpp slowdown.cpp track.cpp)
target_link_libraries(headbench_reports PRIVATE Boost::headers nlohmann_json::nlohmann_json)
