file(GLOB suites CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} test_*.cpp)
list(TRANSFORM suites REPLACE "^test_(.*)\\.cpp$" "\\1")
list(REMOVE_ITEM suites facade geometry)
foreach(name IN LISTS suites)
    graze_add_test(${name} SOURCES test_${name}.cpp LIBRARIES graze_test_support graze_test_samples)
endforeach()
graze_add_test(facade SOURCES test_facade.cpp LIBRARIES Graze::core graze_test_samples)

find_package(GEOS QUIET)
if(TARGET GEOS::geos_c)
    graze_add_test(geometry SOURCES test_geometry.cpp LIBRARIES graze_test_support GEOS::geos_c)
else()
    graze_skip_test(geometry "GEOS is missing")
endif()

# What scripts/sanitize builds and runs.
add_custom_target(core_tests)
foreach(name IN LISTS suites ITEMS facade geometry)
    if(TARGET test_${name})
        add_dependencies(core_tests test_${name})
        set_tests_properties(${name} PROPERTIES LABELS core)
    endif()
endforeach()

add_test(NAME include_rules
         COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -P ${CMAKE_CURRENT_SOURCE_DIR}/include_rules.cmake)

# Builds print_digests_KIND on a core of its own, compiled with the options that follow.
function(graze_add_digests kind)
    graze_add_core(graze_core_${kind} geometry model level sim)
    target_compile_options(graze_core_${kind} PUBLIC ${ARGN})
    graze_add_support(graze_test_support_${kind} graze_core_${kind})
    add_executable(print_digests_${kind} print_digests.cpp)
    # The whole core comes last, so it gives only what the simulation does not need: the trace's writer.
    target_link_libraries(print_digests_${kind} PRIVATE graze_test_support_${kind} graze_core_${kind} graze_internal)
endfunction()

if(MSVC)
    graze_skip_test(same_bits "it sets the options of GCC and Clang")
    return()
endif()

graze_add_digests(debug -O0 -UNDEBUG)
if(CMAKE_BUILD_TYPE MATCHES "^(Release|RelWithDebInfo)$")
    add_executable(print_digests_release print_digests.cpp)
    target_link_libraries(print_digests_release PRIVATE graze_test_support)
else()
    graze_add_digests(release -O2 -DNDEBUG)
endif()
set_target_properties(print_digests_debug print_digests_release PROPERTIES
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
add_test(NAME same_bits
         COMMAND ${CMAKE_COMMAND} -DDEBUG=$<TARGET_FILE:print_digests_debug>
                 -DRELEASE=$<TARGET_FILE:print_digests_release> -DGOLDEN=${PROJECT_SOURCE_DIR}/tests/samples/digests.txt
                 -P ${CMAKE_CURRENT_SOURCE_DIR}/same_bits.cmake)
