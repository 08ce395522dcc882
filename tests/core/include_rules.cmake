# Fails unless every include under ROOT points one way: app -> ui -> core, and within the core only upward.
cmake_minimum_required(VERSION 3.24)

set(layers geometry model query level sim motions replay analysis formats commands facade)

# Sets `result` to the includes of a file, each with its quotes or angle brackets.
function(includes_of file result)
    file(STRINGS ${file} lines REGEX "^[ \t]*#[ \t]*include")
    list(TRANSFORM lines REPLACE "^[^<\"]*([<\"][^>\"]+[>\"]).*$" "\\1")
    set(${result} ${lines} PARENT_SCOPE)
endfunction()

# Each include of each file in `folder` must match `allowed`.
function(check_folder folder allowed)
    file(GLOB_RECURSE files ${ROOT}/${folder}/*.h ${ROOT}/${folder}/*.cpp)
    if(NOT files)
        message(SEND_ERROR "${folder} has no sources")
    endif()
    foreach(file IN LISTS files)
        includes_of(${file} includes)
        foreach(include IN LISTS includes)
            if(NOT include MATCHES "^(${allowed})$" OR include MATCHES "\\.\\./|[<\"/]app/")
                message(SEND_ERROR "${file} must not include ${include}")
            endif()
        endforeach()
    endforeach()
endfunction()

set(public "<[a-z_]+>|<graze/[a-z_]+\\.h>")
check_folder(core/include "${public}")

set(allowed "${public}|<(fmt|tl|nlohmann)/.*>|<(unistd|io|b64/cdecode|geos_c|png|simdjson|utf8|zlib|zstd)\\.h>|<pugixml\\.hpp>")
foreach(layer IN LISTS layers)
    string(APPEND allowed "|\"${layer}/.*\"")
    check_folder(core/src/${layer} "${allowed}")
endforeach()

file(GLOB unranked RELATIVE ${ROOT}/core/src ${ROOT}/core/src/*)
list(REMOVE_ITEM unranked ${layers})
if(unranked)
    message(SEND_ERROR "Give these a place among the core's layers: ${unranked}")
endif()

check_folder(ui ".*")
check_folder(app ".*")

# graze-cli needs only the core.
check_folder(app/cli "${allowed}|<CLI/.*>|<fcntl\\.h>|\"[a-z_]+\\.h\"")
