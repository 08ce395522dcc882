# Most of a file's compile time goes to the headers of Qt, fmt and the standard library. So the files of a folder are
# compiled as one unit, which reads them once. Names that are private to a file must then differ within its folder.

# What nearly every unit includes, to precompile.
set(graze_standard_headers <algorithm> <array> <charconv> <cmath> <deque> <filesystem> <functional> <map> <memory>
    <optional> <set> <span> <sstream> <string> <unordered_map> <variant> <vector> <fmt/format.h> <tl/expected.hpp>)

# GCC takes a unit's files for headers, where a private type in a class would be a mistake.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
# A unit is too short a job for collecting garbage to pay: this many KiB are left alone. The code is the same.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:--param=ggc-min-heapsize=1048576>)
# Clang stamps a precompiled header with the times of its files, so a compiler cache could not use it again.
add_compile_options("$<$<CXX_COMPILER_ID:Clang>:SHELL:-Xclang -fno-pch-timestamp>")

# Sets `result` to the folder of `source`, as a name for its unit.
function(graze_folder_of result source)
    cmake_path(ABSOLUTE_PATH source)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
    # The folders within these have too little code for units of their own.
    string(REGEX REPLACE "^(core/src/motions|core/src/analysis/audit|ui/[a-z]+)/.*" "\\1" folder ${folder})
    if(NOT folder MATCHES "/(common|godot|import|outlines|trace)$")
        string(REGEX REPLACE "^(core/src/formats)/.*" "\\1" folder ${folder})
    endif()
    string(MAKE_C_IDENTIFIER ${folder} name)
    set(${result} ${name} PARENT_SCOPE)
endfunction()

# Deals the sources after `bytes` to units of about the same size, as few as keep each near that many bytes or below.
# They are called `name`_1 and so on, and `result` is set to those names.
function(graze_split_into_units result name bytes)
    set(total 1)
    set(middles "")
    foreach(source IN LISTS ARGN)
        file(SIZE ${source} size)
        math(EXPR middle "${total} + ${size} / 2 - 1")
        math(EXPR total "${total} + ${size}")
        list(APPEND middles ${middle})
    endforeach()
    set(units "")
    foreach(source middle IN ZIP_LISTS ARGN middles)
        math(EXPR number "${middle} * (${total} / ${bytes} + 1) / ${total} + 1")
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${name}_${number})
        list(APPEND units ${name}_${number})
    endforeach()
    list(REMOVE_DUPLICATES units)
    set(${result} ${units} PARENT_SCOPE)
endfunction()

# Adds TARGET_by_file, which nothing builds. It gives compile_commands.json an entry for each of the sources that
# follow, without precompiled headers. Editors and scripts/lint read those.
function(graze_describe_by_file target)
    add_library(${target}_by_file OBJECT EXCLUDE_FROM_ALL ${ARGN})
    foreach(property COMPILE_DEFINITIONS COMPILE_OPTIONS INCLUDE_DIRECTORIES LINK_LIBRARIES)
        get_property(value TARGET ${target} PROPERTY ${property})
        set_property(TARGET ${target}_by_file PROPERTY ${property} ${value})
    endforeach()
    target_include_directories(${target}_by_file PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${target}_autogen/include)
endfunction()

# Compiles those of the units after `options` whose names match `pattern` with these options.
function(graze_set_unit_options target pattern options)
    set(units ${ARGN})
    list(FILTER units INCLUDE REGEX ${pattern})
    list(TRANSFORM units REPLACE "^.+$" "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}.dir/Unity/unity_\\0_cxx.cxx")
    set_source_files_properties(${units} PROPERTIES COMPILE_OPTIONS "${options}")
endfunction()

# graze_compile_by_folder(TARGET [UNIT_BYTES count] [LIGHTLY_OPTIMISED folder...])
# A folder with more than UNIT_BYTES of source is split, which bounds the wait after a change to one file.
# LIGHTLY_OPTIMISED names folders whose code runs once or spends its time in Qt. They compile in half the time.
function(graze_compile_by_folder target)
    if(NOT GRAZE_UNITY_BUILD)
        return()
    endif()
    cmake_parse_arguments(PARSE_ARGV 1 arg "" UNIT_BYTES LIGHTLY_OPTIMISED)
    if(NOT arg_UNIT_BYTES)
        set(arg_UNIT_BYTES 80000)
    endif()
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
    get_target_property(sources ${target} SOURCES)
    list(FILTER sources INCLUDE REGEX "\\.cpp$")

    set(folders "")
    foreach(source IN LISTS sources)
        cmake_path(ABSOLUTE_PATH source)
        graze_folder_of(folder ${source})
        list(APPEND folders ${folder})
        list(APPEND sources_in_${folder} ${source})
    endforeach()
    list(REMOVE_DUPLICATES folders)

    set(units "")
    foreach(folder IN LISTS folders)
        graze_split_into_units(parts ${folder} ${arg_UNIT_BYTES} ${sources_in_${folder}})
        list(APPEND units ${parts})
    endforeach()

    foreach(folder IN LISTS arg_LIGHTLY_OPTIMISED)
        string(MAKE_C_IDENTIFIER ${folder} name)
        graze_set_unit_options(${target} "^${name}_" "${graze_light_optimisation}" ${units})
    endforeach()

    # GCC stops inlining once a large unit has grown by 40%, which would slow a tick and its JSON.
    graze_set_unit_options(${target} "^core_src_(sim|motions|formats_common)_"
                           $<$<CXX_COMPILER_ID:GNU>:--param=inline-unit-growth=150> ${units})

    if(PROJECT_IS_TOP_LEVEL)
        # Deferred until the target has all its libraries and options.
        cmake_language(EVAL CODE "cmake_language(DEFER CALL graze_describe_by_file ${target} [[${sources}]])")
    endif()
endfunction()

# The linker keeps the first copy of each inline function that it meets, and a program's own are less optimised.
function(graze_link_core_first program)
    if(CMAKE_SYSTEM_NAME STREQUAL Linux)
        target_link_options(${program} PRIVATE
            LINKER:--whole-archive $<TARGET_FILE:graze_core> $<TARGET_FILE:graze_internal> LINKER:--no-whole-archive)
    endif()
endfunction()
