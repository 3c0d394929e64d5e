add_subdirectory(nn)

headbench_add_plugin(climatology SOURCES climatology/climatology.cpp)
headbench_add_plugin(mse SOURCES mse/mse.cpp LIBRARIES headbench::nn)
headbench_add_plugin(gaussian SOURCES gaussian/gaussian.cpp LIBRARIES headbench::nn)
headbench_add_plugin(mdn SOURCES mdn/mdn.cpp LIBRARIES headbench::nn)

add_library(ddpm_denoiser STATIC ddpm/denoiser.cpp)
target_link_libraries(ddpm_denoiser PUBLIC headbench::nn)
headbench_add_plugin(ddpm SOURCES ddpm/ddpm.cpp LIBRARIES ddpm_denoiser)

include(python/embed_bridge.cmake)
headbench_add_plugin(python SOURCES python/interpreter.cpp python/python.cpp LIBRARIES fmt::fmt)
target_include_directories(python PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/embedded)
