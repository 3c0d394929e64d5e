headbench_add_test(install SOURCES completion_test.cpp dev_test.cpp new_test.cpp NEEDS product)
headbench_add_test(manual SOURCES manual_test.cpp NEEDS product)
# Apart, since it is skipped on systems that cannot make a .deb.
headbench_add_test(package SOURCES package_test.cpp NEEDS product)
target_compile_definitions(package_test PRIVATE HIGHWAY_DIR="${hwy_DIR}")

# The tests build these as a user would. This target tells clang-tidy and editors how.
file(GLOB user_sources CONFIGURE_DEPENDS
     ${PROJECT_SOURCE_DIR}/harness/templates/*/*.cpp
     ${PROJECT_SOURCE_DIR}/docs/examples/*.c ${PROJECT_SOURCE_DIR}/docs/examples/*.cpp)
add_library(user_sources OBJECT EXCLUDE_FROM_ALL ${user_sources})
target_link_libraries(user_sources PRIVATE headbench::nn)
