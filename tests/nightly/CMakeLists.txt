headbench_add_test(nightly SOURCES check_test.cpp store_test.cpp LIBRARIES headbench_store
                   NEEDS product narrow throws)
