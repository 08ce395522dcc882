# Finds the libraries that the core uses. A project that includes Graze may have brought its own.

set(CMAKE_FIND_PACKAGE_TARGETS_GLOBAL ${PROJECT_IS_TOP_LEVEL})

macro(graze_need target)
    if(NOT TARGET ${target})
        find_package(${ARGN} REQUIRED)
    endif()
endmacro()

graze_need(fmt::fmt fmt)
graze_need(nlohmann_json::nlohmann_json nlohmann_json 3.10)
graze_need(tl::expected tl-expected)
graze_need(pugixml::pugixml pugixml)
graze_need(ZLIB::ZLIB ZLIB)
if(NOT TARGET zstd::libzstd_shared)
    graze_need(zstd::libzstd_static zstd)
endif()
