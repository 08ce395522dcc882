add_library(graze_test_driver STATIC driver.cpp)
target_link_libraries(graze_test_driver PUBLIC graze_ui Qt6::Test)

file(GLOB suites CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_test.cpp)
list(TRANSFORM suites REPLACE "_test\\.cpp$" "")
foreach(suite IN LISTS suites)
    graze_add_test(window_${suite} SOURCES ${suite}_test.cpp LIBRARIES graze_test_driver)
    # Keeps the tests off the user's speakers.
    set_property(TEST window_${suite} APPEND PROPERTY ENVIRONMENT PULSE_SERVER=unix:${CMAKE_CURRENT_BINARY_DIR}/no-server)
endforeach()
set_tests_properties(window_beep PROPERTIES SKIP_REGULAR_EXPRESSION "SKIP " RUN_SERIAL ON)
set_tests_properties(window_against_tiled PROPERTIES SKIP_REGULAR_EXPRESSION "SKIP ")
set_property(TEST window_monkey APPEND PROPERTY ENVIRONMENT QTEST_FUNCTION_TIMEOUT=600000)
