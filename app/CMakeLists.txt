find_package(CLI11 REQUIRED)
add_compile_definitions(GRAZE_VERSION="${PROJECT_VERSION}")

if(GRAZE_BUILD_CLI)
    file(GLOB sources CONFIGURE_DEPENDS cli/*.cpp)
    add_executable(graze-cli ${sources} utf8.manifest)
    target_link_libraries(graze-cli PRIVATE graze_internal CLI11::CLI11)
endif()

if(GRAZE_BUILD_UI)
    add_executable(graze graze.cpp utf8.manifest)
    target_link_libraries(graze PRIVATE graze_ui CLI11::CLI11)
endif()
