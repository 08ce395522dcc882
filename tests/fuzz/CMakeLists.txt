# The readers and what they use, built again with the sanitizers.
graze_add_core(graze_fuzzed geometry model query level sim motions)
graze_level_format_sources(format_sources)
target_sources(graze_fuzzed PRIVATE ${format_sources})
get_target_property(libraries graze_core LINK_LIBRARIES)
target_link_libraries(graze_fuzzed PUBLIC ${libraries})
target_compile_definitions(graze_fuzzed PUBLIC _GLIBCXX_ASSERTIONS)
target_compile_options(graze_fuzzed PUBLIC -O1 -UNDEBUG -gline-tables-only -fsanitize=fuzzer-no-link,address,undefined
                       -fno-sanitize-recover=all)
target_link_options(graze_fuzzed PUBLIC -fsanitize=fuzzer,address,undefined)
target_precompile_headers(graze_fuzzed PRIVATE ${graze_standard_headers})

foreach(reader scene tiled ldtk godot csv query)
    add_executable(fuzz_${reader} fuzz_${reader}.cpp)
    target_link_libraries(fuzz_${reader} PRIVATE graze_fuzzed)
endforeach()
