find_package(Threads REQUIRED)
find_package(date REQUIRED)
# A full path, since the bare name `csv` would mean the plugin's own target.
find_library(LIBCSV_LIBRARY csv REQUIRED)

headbench_add_plugin(csv
  SOURCES calendar.cpp clock.cpp columns.cpp csv.cpp grid.cpp layout.cpp numbers.cpp reading.cpp
          records.cpp spacing.cpp spellings.cpp split.cpp table.cpp times.cpp
  LIBRARIES ${LIBCSV_LIBRARY} Boost::headers date::date-tz fmt::fmt)
