# Fails unless the programs DEBUG and RELEASE print the same, and that is what the file GOLDEN holds.
execute_process(COMMAND ${DEBUG} OUTPUT_VARIABLE debug COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND ${RELEASE} OUTPUT_VARIABLE release COMMAND_ERROR_IS_FATAL ANY)
if(NOT debug STREQUAL release)
    message(FATAL_ERROR "The builds differ.\nDebug:\n${debug}\nRelease:\n${release}")
endif()

file(READ ${GOLDEN} golden)
if(NOT release STREQUAL golden)
    message(FATAL_ERROR "Runs have changed. If that is meant, save what ${RELEASE} prints as ${GOLDEN}.\n${release}")
endif()
