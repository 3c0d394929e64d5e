set(presentation
  best.cpp choice.cpp comparison.cpp csv.cpp formats.cpp html.cpp json.cpp latex.cpp
  leaderboard_table.cpp letters.cpp markdown.cpp output.cpp page.cpp shown.cpp summary_table.cpp
  terminal.cpp verdicts.cpp view.cpp
  figures/density.cpp figures/exhibit.cpp figures/figures.cpp figures/futures.cpp
  figures/gnuplot.cpp figures/history.cpp figures/marginals.cpp figures/overlays.cpp
  figures/plot.cpp figures/ranks.cpp figures/shapes.cpp)
# These take a moment to run at any level, and this one builds sooner.
set_property(SOURCE ${presentation} PROPERTY COMPILE_OPTIONS $<$<CONFIG:Release>:-O1>)

add_library(headbench_reports STATIC ${presentation}
  check.cpp check_table.cpp diagnosis.cpp entry.cpp gate.cpp history.cpp junit.cpp leaderboard.cpp
  shift.cpp slowdown.cpp track.cpp)
target_link_libraries(headbench_reports
  PUBLIC headbench_statistics headbench_store
  PRIVATE Boost::headers nlohmann_json::nlohmann_json)
