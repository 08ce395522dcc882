file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} test_*.cpp)
list(REMOVE_ITEM sources test_facade.cpp)
graze_add_test_program(test_core SOURCES ${sources}
                       LIBRARIES graze_test_support graze_test_samples GEOS::geos_c)
graze_link_core_first(test_core)
graze_suites_of(suites ${sources})
foreach(name IN LISTS suites)
    graze_add_test(${name} test_core ${name})
endforeach()

graze_add_test_program(test_facade SOURCES test_facade.cpp LIBRARIES Graze::core graze_test_samples)
graze_add_test(facade test_facade facade)

# What scripts/sanitize builds and runs.
add_custom_target(core_tests DEPENDS test_core test_facade)
set_tests_properties(${suites} facade PROPERTIES LABELS core)

add_test(NAME include_rules
         COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -P ${CMAKE_CURRENT_SOURCE_DIR}/include_rules.cmake)

# graze_add_digests(TEST PROGRAM LIBRARY...) holds one build of the core to the golden hashes.
function(graze_add_digests name program)
    add_executable(${program} print_digests.cpp)
    target_link_libraries(${program} PRIVATE ${ARGN})
    set_target_properties(${program} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
    graze_add_test(${name} ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:${program}>
                   -DGOLDEN=${PROJECT_SOURCE_DIR}/tests/samples/digests.txt -P ${CMAKE_CURRENT_SOURCE_DIR}/same_bits.cmake)
endfunction()

graze_add_digests(same_bits print_digests graze_test_support)

if(GRAZE_TEST_OTHER_BUILDS AND NOT MSVC)
    graze_add_core(graze_core_unoptimised geometry model level sim motions)
    target_compile_options(graze_core_unoptimised PUBLIC -O0 -UNDEBUG)
    graze_add_support(graze_test_support_unoptimised graze_core_unoptimised)
    # The whole core comes last, so it gives only what the simulation does not need: the trace's writer.
    graze_add_digests(same_bits_unoptimised print_digests_unoptimised graze_test_support_unoptimised
                      graze_core_unoptimised graze_internal)
endif()
