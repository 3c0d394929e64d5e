add_library(headbench_common STATIC hash.cpp npy.cpp text.cpp)
target_include_directories(headbench_common PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(headbench_common PUBLIC fmt::fmt PRIVATE PkgConfig::xxhash)
target_sources(headbench_common PRIVATE shell.cpp)
