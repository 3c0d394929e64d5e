headbench_add_test(double_well SOURCES double_well_test.cpp NEEDS double-well)
