# Installs the programs, and uses them and what comes with them from there.
cmake_minimum_required(VERSION 3.24)
include(${CMAKE_CURRENT_LIST_DIR}/steps.cmake)

install_and_move(programs)
set(bin ${WORK}/prefix/bin)
set(share ${WORK}/prefix/share)

file(GLOB examples ${share}/graze/examples/*.graze)
run(${bin}/graze-cli test ${examples})
run(${bin}/graze-cli solve ${share}/graze/examples/dungeon.graze)

file(GLOB_RECURSE installed RELATIVE ${share} ${share}/*)
expect_in("${installed}" graze/examples/buggy-game.grazetrace graze/recorders/graze_recorder.js
          graze/recorders/graze_recorder.gd graze/recorders/graze_recorder.lua
          graze/recorders/graze_recorder.py graze/schema/scene.schema.json
          doc/graze/LICENSE doc/graze/README.md)

# The installed manual is whole: each of its links to a file leads to one.
file(GLOB_RECURSE pages ${share}/doc/graze/*.md)
foreach(page IN LISTS pages)
    file(READ ${page} text)
    string(REPLACE "](" "<link>" text "${text}")
    string(REGEX MATCHALL "<link>[A-Za-z0-9_./-]+[#)]" links "${text}")
    list(TRANSFORM links REPLACE "^<link>(.*).$" "\\1")
    cmake_path(GET page PARENT_PATH folder)
    foreach(link IN LISTS links)
        if(NOT EXISTS ${folder}/${link})
            message(SEND_ERROR "${page} links to ${link}, which is not installed")
        endif()
    endforeach()
endforeach()

# Fails unless the man page of `program` has an item for each flag that the command after it lists.
function(expect_flags_in_man_page program)
    run(${bin}/${program} ${ARGN} --help)
    string(REGEX MATCHALL "\n +--[a-z-]+" flags "${printed}")
    list(TRANSFORM flags REPLACE "^\n +" ".TP\n\\\\fB")
    file(READ ${share}/man/man1/${program}.1 page)
    string(REPLACE "\\-" "-" page "${page}")
    expect_in("${page}" ${flags})
endfunction()

if(UNIX)
    foreach(command run why test check solve audit convert)
        expect_flags_in_man_page(graze-cli ${command})
    endforeach()
endif()

if(HAS_UI)
    run(${bin}/graze --version)
    if(UNIX)
        expect_flags_in_man_page(graze)
    endif()
endif()

if(HAS_UI AND UNIX AND NOT APPLE)
    expect_in("${installed}" applications/graze.desktop icons/hicolor/scalable/apps/graze.svg mime/packages/graze.xml)
    find_program(validate desktop-file-validate)
    if(validate)
        run(${validate} ${share}/applications/graze.desktop)
    endif()
endif()
