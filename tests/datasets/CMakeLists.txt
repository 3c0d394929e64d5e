headbench_add_test(double_well SOURCES double_well_test.cpp NEEDS double-well)
headbench_add_test(csv SOURCES csv_dialect_test.cpp csv_series_test.cpp csv_time_test.cpp
                   LIBRARIES fmt::fmt NEEDS csv headbench climatology)
headbench_add_test(zoo SOURCES zoo_law_test.cpp zoo_series_test.cpp
                   NEEDS double-well two-bumps ar arch jumps many-modes regimes censored)
