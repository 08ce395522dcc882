# What others get: the installed programs, the library both ways, and the schema of scenes.

# graze_add_script_test(NAME SCRIPT [-DKEY=VALUE]...) runs a CMake script, with a folder of its own to work in.
function(graze_add_script_test name script)
    add_test(NAME ${name}
             COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DBUILD=${PROJECT_BINARY_DIR} -DCONFIG=$<CONFIG>
                     -DWORK=${CMAKE_CURRENT_BINARY_DIR}/${name} ${ARGN} -P ${CMAKE_CURRENT_SOURCE_DIR}/${script})
    set_tests_properties(${name} PROPERTIES LABELS install TIMEOUT 1800)
endfunction()

# The example's project is built with the same tools as this one.
set(tools ${CMAKE_CURRENT_BINARY_DIR}/tools.cmake)
set(settings "")
foreach(name CMAKE_MAKE_PROGRAM CMAKE_CXX_COMPILER CMAKE_CXX_COMPILER_LAUNCHER CMAKE_CXX_FLAGS CMAKE_EXE_LINKER_FLAGS
             CMAKE_PREFIX_PATH CMAKE_TOOLCHAIN_FILE)
    if(${name})
        string(APPEND settings "set(${name} [[${${name}}]] CACHE STRING \"\")\n")
    endif()
endforeach()
file(WRITE ${tools} "${settings}")
set(toolchain -DTOOLS=${tools} -DGENERATOR=${CMAKE_GENERATOR} -DIS_MSVC=${MSVC})

find_package(Git QUIET)
if(GRAZE_TEST_OTHER_BUILDS AND GIT_FOUND)
    graze_add_script_test(library_fetched library.cmake ${toolchain} -DGIT=${GIT_EXECUTABLE})
elseif(GRAZE_TEST_OTHER_BUILDS)
    graze_skip_test(library_fetched "git is missing")
endif()

if(GRAZE_INSTALL)
    graze_add_script_test(library_installed library.cmake ${toolchain})
    graze_add_script_test(programs_installed programs.cmake -DHAS_UI=${GRAZE_BUILD_UI})
    set_tests_properties(library_installed programs_installed PROPERTIES RESOURCE_LOCK installing)
endif()

find_program(GRAZE_DPKG_SHLIBDEPS dpkg-shlibdeps)
if(GRAZE_INSTALL AND PROJECT_IS_TOP_LEVEL AND GRAZE_DPKG_SHLIBDEPS AND NOT CMAKE_PREFIX_PATH)
    graze_add_script_test(debian_packages debian.cmake -DHAS_UI=${GRAZE_BUILD_UI})
    set_tests_properties(debian_packages PROPERTIES RESOURCE_LOCK installing)
else()
    graze_skip_test(debian_packages "it needs dpkg-dev, and a build with the system's own libraries")
endif()

# The first python3 on the path may not be the one that the system's packages are for.
function(graze_has_jsonschema result python)
    execute_process(COMMAND ${python} -c "import jsonschema" RESULT_VARIABLE status OUTPUT_QUIET ERROR_QUIET)
    if(NOT status EQUAL 0)
        set(${result} FALSE PARENT_SCOPE)
    endif()
endfunction()
if(CMAKE_VERSION VERSION_GREATER_EQUAL 3.25)
    find_program(GRAZE_PYTHON_WITH_JSONSCHEMA NAMES python3 python VALIDATOR graze_has_jsonschema)
endif()
if(GRAZE_PYTHON_WITH_JSONSCHEMA)
    add_test(NAME schema_validation
             COMMAND ${GRAZE_PYTHON_WITH_JSONSCHEMA} -B ${CMAKE_CURRENT_SOURCE_DIR}/schema_validation.py)
    set_tests_properties(schema_validation PROPERTIES ENVIRONMENT GRAZE_CLI=$<TARGET_FILE:graze-cli>)
else()
    graze_skip_test(schema_validation "it needs Python's jsonschema, and CMake 3.25 to find that")
endif()
