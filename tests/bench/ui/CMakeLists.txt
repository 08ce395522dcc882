find_package(benchmark QUIET)
if(NOT TARGET benchmark::benchmark)
    return() # The folder above has said so.
endif()

add_executable(bench_canvas EXCLUDE_FROM_ALL bench_canvas.cpp)
add_dependencies(benchmarks bench_canvas)
target_link_libraries(bench_canvas PRIVATE graze_test_driver graze_test_support benchmark::benchmark)
set_target_properties(bench_canvas PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
