# Builds and runs the example of docs/library.md as a project of its own: with GIT by FetchContent, else by find_package.
cmake_minimum_required(VERSION 3.24)
include(${CMAKE_CURRENT_LIST_DIR}/steps.cmake)

file(READ ${ROOT}/docs/library.md page)

# Sets `result` to the page's block of that language which holds `word`.
function(block_of language word result)
    if(NOT page MATCHES "```${language}\n([^`]*${word}[^`]*)```")
        message(FATAL_ERROR "docs/library.md has no block of ${language} with ${word}")
    endif()
    set(${result} "${CMAKE_MATCH_1}" PARENT_SCOPE)
endfunction()

if(GIT)
    # A repository of the files as they are now, which need be neither committed nor in a checkout.
    file(COPY ${ROOT}/CMakeLists.txt ${ROOT}/cmake ${ROOT}/core DESTINATION ${WORK}/repository)
    foreach(name GIT_DIR GIT_WORK_TREE GIT_INDEX_FILE) # Set if this runs in a hook.
        unset(ENV{${name}})
    endforeach()
    set(git ${GIT} -C ${WORK}/repository -c user.name=test -c user.email= -c commit.gpgsign=false)
    run(${git} init --initial-branch=main)
    run(${git} add --all --force)
    run(${git} commit --no-verify --message Graze)
    block_of(cmake FetchContent project)
    string(REPLACE GRAZE_URL "\"file://${WORK}/repository\"" project "${project}")
    if(NOT IS_MSVC)
        # Options that games have, and that must not reach the core. Without optimisation it builds in a third of the time.
        set(options "-DCMAKE_CXX_FLAGS=-O0 -ffast-math -Wconversion -Werror")
    endif()
else()
    install_and_move(library)
    block_of(cmake find_package project)
    set(options -DGraze_ROOT=${WORK}/prefix -DCMAKE_BUILD_TYPE=${CONFIG} -DCMAKE_DISABLE_FIND_PACKAGE_nlohmann_json=ON
                -DCMAKE_DISABLE_FIND_PACKAGE_tl-expected=ON -DCMAKE_DISABLE_FIND_PACKAGE_utf8cpp=ON)
    set(config --config ${CONFIG})
endif()

block_of(cpp main source)
block_of(json graze level)
block_of(text tick expected)
file(WRITE ${WORK}/game/main.cpp "${source}")
file(WRITE ${WORK}/level.graze "${level}")
file(WRITE ${WORK}/game/CMakeLists.txt "${project}" [[
add_library(plugin MODULE main.cpp)
target_link_libraries(plugin PRIVATE Graze::core)
]])

run(${CMAKE_COMMAND} -S game -B build -G ${GENERATOR} -C ${TOOLS} ${options} -DCMAKE_EXPORT_COMPILE_COMMANDS=ON
    -DCMAKE_DISABLE_FIND_PACKAGE_Qt6=ON -DCMAKE_DISABLE_FIND_PACKAGE_CLI11=ON -DCMAKE_DISABLE_FIND_PACKAGE_simdjson=ON
    -DCMAKE_RUNTIME_OUTPUT_DIRECTORY=$<1:${WORK}/bin>)
run(${CMAKE_COMMAND} --build build ${config})
run(${WORK}/bin/game)
if(NOT printed STREQUAL expected)
    message(FATAL_ERROR "The page says:\n${expected}\nbut the example prints:\n${printed}")
endif()

if(GIT AND NOT IS_MSVC AND EXISTS ${WORK}/build/compile_commands.json)
    file(STRINGS ${WORK}/build/compile_commands.json own REGEX "\"command\".*/game/main\\.cpp")
    file(STRINGS ${WORK}/build/compile_commands.json core REGEX "\"command\".*core_src_sim")
    if(NOT own OR own MATCHES "-ffp-contract|-fno-fast-math| -w |core/src")
        message(SEND_ERROR "Graze's options reach the game: ${own}")
    endif()
    if(NOT core MATCHES "-ffast-math.*-fno-fast-math.*-ffp-contract=off")
        message(SEND_ERROR "The game's options change the core's arithmetic: ${core}")
    endif()
endif()
