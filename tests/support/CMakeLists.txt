# graze_add_support(TARGET CORE) builds the scene builders and random levels against one build of the core.
function(graze_add_support target core)
    set(sources crowds.cpp dice.cpp plain_level.cpp play.cpp random_mechanics.cpp random_scenes.cpp scenes.cpp)
    list(TRANSFORM sources PREPEND ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/)
    add_library(${target} STATIC ${sources})
    target_include_directories(${target} PUBLIC ${PROJECT_SOURCE_DIR}/tests)
    target_link_libraries(${target} PUBLIC ${core})
    graze_compile_by_folder(${target})
endfunction()

graze_add_support(graze_test_support graze_internal)

# Tells support/files.h where the frozen samples and the examples are.
add_library(graze_test_samples INTERFACE)
target_compile_definitions(graze_test_samples INTERFACE GRAZE_SAMPLES="${PROJECT_SOURCE_DIR}/tests/samples"
                           GRAZE_RESOURCES="${PROJECT_SOURCE_DIR}/resources")

# The list of a program's suites, and the `main` of one that has none of its own.
add_library(graze_test_suites STATIC suite.cpp suite_main.cpp)
target_compile_options(graze_test_suites PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-O0>)
target_include_directories(graze_test_suites PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(graze_test_suites PUBLIC Qt6::Test)
