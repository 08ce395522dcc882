# Fails unless PROGRAM prints what the file GOLDEN holds.
execute_process(COMMAND ${PROGRAM} OUTPUT_VARIABLE printed COMMAND_ERROR_IS_FATAL ANY)
file(READ ${GOLDEN} golden)
if(NOT printed STREQUAL golden)
    message(FATAL_ERROR "Runs have changed. If that is meant, save what ${PROGRAM} prints as ${GOLDEN}.\n${printed}")
endif()
