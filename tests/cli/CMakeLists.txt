graze_add_test(cli SOURCES test_cli.cpp LIBRARIES graze_test_samples)
target_compile_definitions(test_cli PRIVATE GRAZE_CLI="$<TARGET_FILE:graze-cli>" GRAZE_VERSION="${PROJECT_VERSION}")
add_dependencies(test_cli graze-cli)
