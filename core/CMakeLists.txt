find_package(fmt REQUIRED GLOBAL)
find_package(nlohmann_json 3.10 REQUIRED GLOBAL)
find_package(tl-expected REQUIRED GLOBAL)
find_package(pugixml REQUIRED GLOBAL)
find_package(ZLIB REQUIRED GLOBAL)
find_package(zstd REQUIRED GLOBAL)

# graze_add_core(TARGET FOLDER...). A function, because the tests build the simulation a second time without
# optimisation, to compare the bits.
function(graze_add_core target)
    set(folder ${CMAKE_CURRENT_FUNCTION_LIST_DIR})
    list(TRANSFORM ARGN REPLACE "^(.+)$" "${folder}/src/\\1/*.cpp" OUTPUT_VARIABLE patterns)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
    add_library(${target} STATIC ${sources})
    target_include_directories(${target} PUBLIC ${folder}/include ${folder}/src)
    target_link_libraries(${target} PUBLIC fmt::fmt tl::expected
                          PRIVATE nlohmann_json::nlohmann_json pugixml::pugixml ZLIB::ZLIB
                                  $<IF:$<TARGET_EXISTS:zstd::libzstd_shared>,zstd::libzstd_shared,zstd::libzstd_static>)
endfunction()

# All of the core, for the programs of this project. Nothing in it is promised to others.
graze_add_core(graze_internal geometry model query level sim replay analysis io commands)

# The thin facade that other programs use.
add_library(graze_core STATIC src/facade/simulation.cpp)
add_library(Graze::core ALIAS graze_core)
target_include_directories(graze_core PUBLIC include)
target_compile_features(graze_core PUBLIC cxx_std_20)
target_link_libraries(graze_core PRIVATE graze_internal)
