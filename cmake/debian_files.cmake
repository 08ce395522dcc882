# CPack runs this on the installed files before it packs them: it puts them as Debian's policy wants them.
if(NOT CPACK_GENERATOR STREQUAL "DEB")
    return()
endif()

foreach(component IN LISTS CPACK_COMPONENTS_ALL)
    string(TOUPPER ${component} key)
    set(share ${CPACK_TEMPORARY_DIRECTORY}/${component}${CPACK_PACKAGING_INSTALL_PREFIX}/share)
    configure_file(${CPACK_RESOURCE_FILE_LICENSE} ${share}/doc/${CPACK_DEBIAN_${key}_PACKAGE_NAME}/copyright
                   COPYONLY NO_SOURCE_PERMISSIONS)
    file(GLOB pages ${share}/man/man1/*.1)
    if(pages)
        execute_process(COMMAND gzip -9 --no-name ${pages} COMMAND_ERROR_IS_FATAL ANY)
    endif()
endforeach()
