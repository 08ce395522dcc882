# Finds the libraries that the core uses. A project that includes Graze may have brought its own.

set(CMAKE_FIND_PACKAGE_TARGETS_GLOBAL ${PROJECT_IS_TOP_LEVEL})
list(APPEND CMAKE_MODULE_PATH ${CMAKE_CURRENT_LIST_DIR})

macro(graze_need target)
    if(NOT TARGET ${target})
        find_package(${ARGN} REQUIRED)
    endif()
endmacro()

graze_need(fmt::fmt fmt)
graze_need(nlohmann_json::nlohmann_json nlohmann_json 3.10)
graze_need(tl::expected tl-expected)
graze_need(pugixml::pugixml pugixml)
graze_need(B64::B64 B64)
graze_need(PNG::PNG PNG 1.6.22)
graze_need(GEOS::geos_c GEOS)
graze_need(ZLIB::ZLIB ZLIB)
if(NOT TARGET zstd::libzstd_shared)
    graze_need(zstd::libzstd_static zstd)
endif()

# Its target is utf8cpp up to version 3, and utf8cpp::utf8cpp from version 4.
if(NOT TARGET utf8cpp::utf8cpp)
    graze_need(utf8cpp utf8cpp)
endif()
set(graze_utf8cpp $<IF:$<TARGET_EXISTS:utf8cpp::utf8cpp>,utf8cpp::utf8cpp,utf8cpp> CACHE INTERNAL "")

# For traces, which the library does not read.
if(GRAZE_BUILD_UI OR GRAZE_BUILD_CLI)
    graze_need(simdjson::simdjson simdjson)
endif()
