# Games that nobody here wrote the engines of, and the recorders in their real interpreters.

# One CTest test for each function, so that one whose interpreter is missing shows as skipped.
graze_add_test_program(test_recorders SOURCES test_recorders.cpp LIBRARIES graze_test_samples)
target_compile_definitions(test_recorders PRIVATE GRAZE_CLI="$<TARGET_FILE:graze-cli>"
                           GRAZE_GAMES="${CMAKE_CURRENT_SOURCE_DIR}" GRAZE_PHASER="${PROJECT_BINARY_DIR}/phaser")
add_dependencies(test_recorders graze-cli)
foreach(name node browser lua51 lua54 luajit pygame example phaser)
    graze_add_test(games_${name} test_recorders recorders ${name})
    set_tests_properties(games_${name} PROPERTIES SKIP_REGULAR_EXPRESSION "SKIP   :")
endforeach()

# A small game in each engine, adopted with its one line.
find_package(Python3 COMPONENTS Interpreter QUIET)
file(GLOB engine_tests CONFIGURE_DEPENDS test_*.py)
foreach(script IN LISTS engine_tests)
    get_filename_component(name ${script} NAME_WE)
    string(REPLACE test_ engine_ name ${name})
    if(NOT Python3_FOUND)
        graze_skip_test(${name} "Python 3 is missing")
        continue()
    endif()
    add_test(NAME ${name} COMMAND Python3::Interpreter -B ${script})
    set_tests_properties(${name} PROPERTIES SKIP_REGULAR_EXPRESSION "SKIP   :" TIMEOUT 900 ENVIRONMENT
                         "GRAZE_CLI=$<TARGET_FILE:graze-cli>;GRAZE_PHASER=${PROJECT_BINARY_DIR}/phaser;GRAZE_ASSERTIONS=1")
endforeach()

find_package(box2d 2.4 QUIET)
if(TARGET box2d::box2d AND box2d_VERSION VERSION_LESS 3)
    graze_add_test_program(test_box2d SOURCES test_box2d.cpp LIBRARIES graze_test_support box2d::box2d)
    graze_add_test(games_box2d test_box2d box2d)
else()
    graze_skip_test(games_box2d "Box2D 2.4 is missing")
endif()
