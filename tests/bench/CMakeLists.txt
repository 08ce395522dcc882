find_package(benchmark QUIET)
if(NOT TARGET benchmark::benchmark_main)
    graze_skip_test(bench "Google Benchmark is missing")
    return()
endif()

# Timings are for people to read, so CTest does not run this.
add_executable(bench_tick bench_tick.cpp)
target_link_libraries(bench_tick PRIVATE graze_test_support benchmark::benchmark_main)
set_target_properties(bench_tick PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
