find_package(Threads REQUIRED)
find_package(date REQUIRED)
find_package(ZLIB REQUIRED)

# Each folder uses only those before it.
headbench_add_plugin(csv
  SOURCES parse/columns.cpp parse/dates.cpp parse/layout.cpp parse/numbers.cpp parse/records.cpp
          parse/series_rows.cpp parse/table.cpp time/spacing.cpp time/timeline.cpp time/times.cpp
          time/zone.cpp series/grid.cpp series/split.cpp csv.cpp
  LIBRARIES Boost::headers date::date-tz fmt::fmt ZLIB::ZLIB ${CMAKE_DL_LIBS})
target_include_directories(csv PRIVATE . ${PROJECT_SOURCE_DIR})
target_compile_options(csv PRIVATE $<$<CONFIG:Release>:-O2>)  # -O3 only takes longer to compile
set_target_properties(csv PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
