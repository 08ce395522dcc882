add_library(graze_test_driver STATIC driver.cpp)
target_link_libraries(graze_test_driver PUBLIC graze_ui Qt6::Test)

foreach(suite IN ITEMS editing level_tools design_aids panels random_edits debugging opening_and_saving safety beep)
    graze_add_test(window_${suite} SOURCES ${suite}_test.cpp LIBRARIES graze_test_driver)
    # Keeps the tests off the user's speakers.
    set_property(TEST window_${suite} APPEND PROPERTY ENVIRONMENT PULSE_SERVER=unix:${CMAKE_CURRENT_BINARY_DIR}/no-server)
endforeach()
set_tests_properties(window_beep PROPERTIES SKIP_REGULAR_EXPRESSION "SKIP " RUN_SERIAL ON)
