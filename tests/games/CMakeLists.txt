# Games that nobody here wrote the engines of, and the recorders in their real interpreters.

# One CTest test for each function, so that one whose interpreter is missing shows as skipped.
add_executable(test_recorders test_recorders.cpp)
target_link_libraries(test_recorders PRIVATE Qt6::Test graze_test_samples)
target_include_directories(test_recorders PRIVATE ${PROJECT_SOURCE_DIR}/tests)
set_target_properties(test_recorders PROPERTIES AUTOMOC ON RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
target_compile_definitions(test_recorders PRIVATE GRAZE_CLI="$<TARGET_FILE:graze-cli>"
                           GRAZE_GAMES="${CMAKE_CURRENT_SOURCE_DIR}" GRAZE_PHASER="${PROJECT_BINARY_DIR}/phaser")
add_dependencies(test_recorders graze-cli)
foreach(name node browser lua51 lua54 luajit pygame example phaser)
    add_test(NAME games_${name} COMMAND test_recorders ${name})
    set_tests_properties(games_${name} PROPERTIES SKIP_REGULAR_EXPRESSION "SKIP   :" TIMEOUT 600)
endforeach()

find_package(box2d 2.4 QUIET)
if(TARGET box2d::box2d AND box2d_VERSION VERSION_LESS 3)
    graze_add_test(games_box2d SOURCES test_box2d.cpp LIBRARIES graze_test_support box2d::box2d)
else()
    graze_skip_test(games_box2d "Box2D 2.4 is missing")
endif()
