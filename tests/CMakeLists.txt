find_package(Qt6 6.4 QUIET COMPONENTS Test)

# Stands in for a test whose library or program is missing, so that CTest lists it as skipped.
function(graze_skip_test name reason)
    message(STATUS "Skipping the test ${name}: ${reason}")
    add_test(NAME ${name} COMMAND ${CMAKE_COMMAND} -E echo "SKIPPED: ${reason}")
    set_tests_properties(${name} PROPERTIES SKIP_REGULAR_EXPRESSION "SKIPPED")
endfunction()

# graze_add_test_program(NAME SOURCES file... LIBRARIES target...) links Qt Test suites into one program.
function(graze_add_test_program name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
    add_executable(${name} ${arg_SOURCES})
    graze_compile_by_folder(${name} UNIT_BYTES 120000)
    target_link_libraries(${name} PRIVATE graze_test_suites ${arg_LIBRARIES})
    set_target_properties(${name} PROPERTIES AUTOMOC ON AUTOGEN_ORIGIN_DEPENDS OFF
                          RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
    if(NOT MSVC)
        # Their time goes into the libraries, so optimising them would only slow the build.
        target_compile_options(${name} PRIVATE -O0)
    endif()
endfunction()

# graze_add_test(NAME COMMAND...) runs with assertions on, and needs no display.
function(graze_add_test name)
    add_test(NAME ${name} COMMAND ${ARGN})
    set_tests_properties(${name} PROPERTIES ENVIRONMENT "QT_QPA_PLATFORM=offscreen;GRAZE_ASSERTIONS=1" TIMEOUT 900)
endfunction()

# Sets `result` to the names of the suites in these files.
function(graze_suites_of result)
    list(TRANSFORM ARGN REPLACE "^(.*/)?test_(.*)\\.cpp$" "\\2" OUTPUT_VARIABLE names)
    list(TRANSFORM names REPLACE "^(.*/)?(.*)_test\\.cpp$" "\\2")
    set(${result} ${names} PARENT_SCOPE)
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

# Nothing builds this. It tells editors and scripts/lint how to read the fuzzers, which have a build of their own.
file(GLOB fuzzers CONFIGURE_DEPENDS fuzz/*.cpp)
add_library(fuzzers_by_file OBJECT EXCLUDE_FROM_ALL ${fuzzers})
target_link_libraries(fuzzers_by_file PRIVATE graze_internal)

if(GRAZE_BUILD_UI)
    add_subdirectory(ui)
    add_subdirectory(bench/ui)
endif()
