add_library(graze_test_driver STATIC driver.cpp)
target_link_libraries(graze_test_driver PUBLIC graze_ui Qt6::Test)
target_compile_options(graze_test_driver PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-O0>)

file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
graze_add_test_program(test_window SOURCES main.cpp ${sources} LIBRARIES graze_test_driver graze_test_samples)
graze_link_core_first(test_window)
graze_suites_of(suites ${sources})
foreach(suite IN LISTS suites)
    graze_add_test(window_${suite} test_window ${suite})
    # Keeps the tests off the user's speakers.
    set_property(TEST window_${suite} APPEND PROPERTY ENVIRONMENT PULSE_SERVER=unix:${CMAKE_CURRENT_BINARY_DIR}/no-server)
endforeach()
set_tests_properties(window_beep PROPERTIES SKIP_REGULAR_EXPRESSION "SKIP " RUN_SERIAL ON)
set_tests_properties(window_against_tiled PROPERTIES SKIP_REGULAR_EXPRESSION "SKIP ")
set_property(TEST window_monkey APPEND PROPERTY ENVIRONMENT QTEST_FUNCTION_TIMEOUT=600000)

add_test(NAME ui_layers COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -P ${CMAKE_CURRENT_SOURCE_DIR}/ui_layers.cmake)
