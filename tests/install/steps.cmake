# What the scripts of this folder share. Each starts with an empty folder WORK.

file(REMOVE_RECURSE ${WORK})
file(MAKE_DIRECTORY ${WORK})

# Runs a command in WORK, which must succeed, and sets `printed` to its output.
function(run)
    execute_process(COMMAND ${ARGN} WORKING_DIRECTORY ${WORK} RESULT_VARIABLE status OUTPUT_VARIABLE output
                    ERROR_VARIABLE errors)
    if(NOT status EQUAL 0)
        list(JOIN ARGN " " command)
        message(FATAL_ERROR "${command} ended with ${status}:\n${output}${errors}")
    endif()
    set(printed "${output}" PARENT_SCOPE)
endfunction()

# Fails unless `text` holds each of the arguments after it.
function(expect_in text)
    foreach(part IN LISTS ARGN)
        string(FIND "${text}" "${part}" place)
        if(place EQUAL -1)
            message(SEND_ERROR "\"${part}\" is not in:\n${text}")
        endif()
    endforeach()
endfunction()

# Installs a component of BUILD, and then moves it to WORK/prefix, so that nothing can rely on where it was put.
function(install_and_move component)
    run(${CMAKE_COMMAND} --install ${BUILD} --config ${CONFIG} --component ${component} --prefix ${WORK}/first)
    file(RENAME ${WORK}/first ${WORK}/prefix)
endfunction()
