add_library(headbench_abi INTERFACE)
target_include_directories(headbench_abi INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
add_library(headbench::abi ALIAS headbench_abi)

add_library(headbench_sdk INTERFACE)
target_link_libraries(headbench_sdk INTERFACE headbench::abi headbench::simd)
target_compile_features(headbench_sdk INTERFACE cxx_std_20)
add_library(headbench::sdk ALIAS headbench_sdk)

include(cmake/HeadbenchAddPlugin.cmake)
