# Only the readers and what they use, built again with the sanitizers.
set(folder ${PROJECT_SOURCE_DIR}/core/src)
file(GLOB sources CONFIGURE_DEPENDS ${folder}/geometry/*.cpp ${folder}/model/*.cpp ${folder}/query/*.cpp ${folder}/level/*.cpp
     ${folder}/io/import/*.cpp ${folder}/io/json*.cpp ${folder}/io/scene_*.cpp)
add_library(graze_fuzzed STATIC ${sources} ${folder}/io/encoding.cpp ${folder}/io/files.cpp ${folder}/io/object_patch.cpp)
target_include_directories(graze_fuzzed PUBLIC ${PROJECT_SOURCE_DIR}/core/include ${folder})
get_target_property(libraries graze_internal LINK_LIBRARIES)
target_link_libraries(graze_fuzzed PUBLIC ${libraries})
target_compile_definitions(graze_fuzzed PUBLIC _GLIBCXX_ASSERTIONS)
target_compile_options(graze_fuzzed PUBLIC -O1 -UNDEBUG -gline-tables-only -fsanitize=fuzzer-no-link,address,undefined
                       -fno-sanitize-recover=all)
target_link_options(graze_fuzzed PUBLIC -fsanitize=fuzzer,address,undefined)
target_precompile_headers(graze_fuzzed PRIVATE <algorithm> <filesystem> <functional> <map> <variant> <fmt/format.h>)

foreach(reader scene tiled ldtk csv query)
    add_executable(fuzz_${reader} fuzz_${reader}.cpp)
    target_link_libraries(fuzz_${reader} PRIVATE graze_fuzzed)
endforeach()
