add_executable(fulgor-bench main.cpp automatic.cpp baseline.cpp cpu.cpp dynamics.cpp optics.cpp radiance.cpp share.cpp
                            table.cpp)
target_include_directories(fulgor-bench PRIVATE ../tests)
target_link_libraries(fulgor-bench PRIVATE fulgor::fulgor CLI11::CLI11 Threads::Threads)
