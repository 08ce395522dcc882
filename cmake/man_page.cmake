# Makes a man page from what a program says to --help, so that the two cannot disagree.

function(graze_help_of result program)
    execute_process(COMMAND ${program} ${ARGN} --help OUTPUT_VARIABLE help COMMAND_ERROR_IS_FATAL ANY)
    set(${result} "${help}" PARENT_SCOPE)
endfunction()

# CLI11's help as roff. A line that is indented a little is an item, and one that is indented far goes on with it.
function(graze_help_as_roff result help)
    string(REPLACE "\\" "\\e" text "\n${help}")
    string(REPLACE "-" "\\-" text "${text}")
    string(REGEX REPLACE "\n( *)([.'])" "\n\\1\\\\&\\2" text "${text}")
    string(REGEX REPLACE "\nUsage: ([^\n]*)" "\n.PP\n\\\\fB\\1\\\\fR" text "${text}")
    string(REGEX REPLACE "\n([A-Z][^\n.]*):\n" "\n.PP\n\\1:\n" text "${text}")
    string(REGEX REPLACE "\n            +" "\n" text "${text}")
    string(REGEX REPLACE "\n +(([^ \n]+ )*[^ \n]+) *" "\n.TP\n\\\\fB\\1\\\\fR\n" text "${text}")
    string(REGEX REPLACE "\\\\fR\n\n([^\n])" "\\\\fR\n\\1" text "${text}")
    string(REGEX REPLACE "\n\n+([^.\n])" "\n.PP\n\\1" text "${text}")
    string(REGEX REPLACE "\n\n+" "\n" text "${text}")
    string(STRIP "${text}" text)
    set(${result} "${text}" PARENT_SCOPE)
endfunction()

# Fills VERSION, HELP and COMMANDS in `template`, and writes that to `page`.
function(graze_write_man_page program VERSION template page)
    graze_help_of(help ${program})
    string(REGEX REPLACE "\nUsage: [^\n]*" "" description "${help}") # The template has a synopsis.
    graze_help_as_roff(HELP "${description}")

    string(REGEX MATCH "\n(Subcommands|SUBCOMMANDS):(\n [^\n]*)+" list "${help}")
    string(REGEX MATCHALL "\n  [a-z-]+" commands "${list}")
    list(TRANSFORM commands STRIP)
    set(COMMANDS "")
    foreach(command IN LISTS commands)
        graze_help_of(help ${program} ${command})
        string(REGEX REPLACE "\nExit status: .*" "" help "${help}") # Every command ends as the program's own help does.
        graze_help_as_roff(section "${help}")
        string(APPEND COMMANDS ".SS ${command}\n${section}\n")
    endforeach()
    string(STRIP "${COMMANDS}" COMMANDS)
    string(TIMESTAMP DATE "%Y-%m-%d" UTC)
    configure_file(${template} ${page} @ONLY)
endfunction()
