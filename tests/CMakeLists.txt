find_package(Qt6 6.4 QUIET COMPONENTS Test)

# Stands in for a test whose library or program is missing, so that CTest lists it as skipped.
function(graze_skip_test name reason)
    message(STATUS "Skipping the test ${name}: ${reason}")
    add_test(NAME ${name} COMMAND ${CMAKE_COMMAND} -E echo "SKIPPED: ${reason}")
    set_tests_properties(${name} PROPERTIES SKIP_REGULAR_EXPRESSION "SKIPPED")
endfunction()

# graze_add_test(NAME SOURCES file... LIBRARIES target...) adds a Qt Test program, which needs no display.
function(graze_add_test name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
    add_executable(test_${name} ${arg_SOURCES})
    target_link_libraries(test_${name} PRIVATE Qt6::Test ${arg_LIBRARIES})
    target_include_directories(test_${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
    set_target_properties(test_${name} PROPERTIES AUTOMOC ON RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
    if(NOT MSVC)
        # Their time goes into the libraries, so optimising them would only slow the build.
        target_compile_options(test_${name} PRIVATE -O0)
    endif()
    add_test(NAME ${name} COMMAND test_${name})
    set_tests_properties(${name} PROPERTIES ENVIRONMENT QT_QPA_PLATFORM=offscreen TIMEOUT 600)
endfunction()

if(NOT TARGET Qt6::Test)
    graze_skip_test(all "Qt 6's Test module is missing")
    return()
endif()

add_subdirectory(support)
add_subdirectory(core)
add_subdirectory(cli)
add_subdirectory(bench)
add_subdirectory(games)
add_subdirectory(install)

if(GRAZE_BUILD_UI)
    add_subdirectory(ui)
    add_subdirectory(bench/ui)
endif()
