add_library(headbench_statistics STATIC blocks.cpp estimate.cpp holm.cpp seed_noise.cpp)
target_link_libraries(headbench_statistics PUBLIC headbench_common PRIVATE Boost::headers)
