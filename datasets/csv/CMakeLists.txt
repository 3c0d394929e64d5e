find_package(Threads REQUIRED)
find_package(date REQUIRED)
find_package(ZLIB REQUIRED)

# Each folder uses only those before it.
add_library(csv_reader STATIC
  parse/columns.cpp parse/dates.cpp parse/layout.cpp parse/numbers.cpp parse/records.cpp
  parse/series_rows.cpp parse/table.cpp time/spacing.cpp time/timeline.cpp time/times.cpp
  time/zone.cpp series/grid.cpp series/split.cpp reader.cpp)
target_link_libraries(csv_reader PUBLIC headbench::sdk Boost::headers date::date-tz fmt::fmt ZLIB::ZLIB
                      ${CMAKE_DL_LIBS})
target_include_directories(csv_reader PUBLIC . ${PROJECT_SOURCE_DIR})
target_compile_options(csv_reader PRIVATE $<$<CONFIG:Release>:-O2>)  # -O3 only takes longer to compile
set_target_properties(csv_reader PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0
                      CXX_VISIBILITY_PRESET hidden)

headbench_add_plugin(csv SOURCES csv.cpp LIBRARIES csv_reader)
