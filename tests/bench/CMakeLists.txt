find_package(benchmark QUIET)
if(NOT TARGET benchmark::benchmark_main)
    graze_skip_test(bench "Google Benchmark is missing")
    return()
endif()

# Timings are for people to read, so CTest does not run these.
file(GLOB sources CONFIGURE_DEPENDS bench_*.cpp)
foreach(source IN LISTS sources)
    get_filename_component(name ${source} NAME_WE)
    add_executable(${name} ${source})
    target_link_libraries(${name} PRIVATE graze_test_support graze_test_samples benchmark::benchmark_main)
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
endforeach()
