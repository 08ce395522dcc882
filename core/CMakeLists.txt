include(${PROJECT_SOURCE_DIR}/cmake/core_dependencies.cmake)

# Sets `result` to the sources in these folders of src/ and below them.
function(graze_core_sources result)
    list(TRANSFORM ARGN REPLACE "^(.+)$" "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/src/\\1/*.cpp" OUTPUT_VARIABLE patterns)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
    set(${result} ${sources} PARENT_SCOPE)
endfunction()

# Sets `result` to the sources of the table of formats, and of every format that holds levels.
function(graze_level_format_sources result)
    graze_core_sources(sources formats)
    list(FILTER sources EXCLUDE REGEX "/src/formats/trace/")
    set(${result} ${sources} PARENT_SCOPE)
endfunction()

# graze_add_core(TARGET FOLDER...) builds a part of the core whose inner headers are open to those who link it.
# The tests use it to build the simulation a second time without optimisation, to compare the bits.
function(graze_add_core target)
    graze_core_sources(sources ${ARGN})
    add_library(${target} STATIC ${sources})
    target_include_directories(${target} PUBLIC ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/include
                                                ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/src)
    target_link_libraries(${target} PUBLIC fmt::fmt tl::expected PRIVATE ${graze_utf8cpp})
    graze_compile_by_folder(${target})
endfunction()

# The library for other programs: the facade, and what it takes to open a level and play it.
graze_core_sources(sources geometry model query level sim motions facade)
graze_level_format_sources(format_sources)
add_library(graze_core STATIC ${sources} ${format_sources})
graze_compile_by_folder(graze_core)
target_precompile_headers(graze_core PRIVATE ${graze_standard_headers} src/model/frame.h src/model/motion_type.h)
add_library(Graze::core ALIAS graze_core)
target_include_directories(graze_core PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> PRIVATE src)
target_compile_features(graze_core PUBLIC cxx_std_20)
target_link_libraries(graze_core PRIVATE fmt::fmt pugixml::pugixml B64::B64 PNG::PNG GEOS::geos_c ZLIB::ZLIB
                      $<IF:$<TARGET_EXISTS:zstd::libzstd_shared>,zstd::libzstd_shared,zstd::libzstd_static>
                      $<BUILD_INTERFACE:tl::expected> $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>
                      $<BUILD_INTERFACE:${graze_utf8cpp}>)
# An engine's plugin is a shared library. With hidden symbols, such code is inlined as well as a program's.
set_target_properties(graze_core PROPERTIES EXPORT_NAME core POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)

# All of the core, for the programs of this project. Nothing in it is promised to others.
if(GRAZE_BUILD_UI OR GRAZE_BUILD_CLI)
    graze_add_core(graze_internal replay analysis formats/trace commands)
    target_link_libraries(graze_internal PUBLIC graze_core PRIVATE pugixml::pugixml simdjson::simdjson)
    set_target_properties(graze_internal PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)
    target_precompile_headers(graze_internal REUSE_FROM graze_core)
endif()
