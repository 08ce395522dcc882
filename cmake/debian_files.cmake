# CPack runs this on the installed files before it packs them: it puts them as Debian's policy wants them.
if(NOT CPACK_GENERATOR STREQUAL "DEB")
    return()
endif()

foreach(component IN LISTS CPACK_COMPONENTS_ALL)
    string(TOUPPER ${component} key)
    set(root ${CPACK_TEMPORARY_DIRECTORY}/${component})
    set(share ${root}${CPACK_PACKAGING_INSTALL_PREFIX}/share)
    configure_file(${CPACK_RESOURCE_FILE_LICENSE} ${share}/doc/${CPACK_DEBIAN_${key}_PACKAGE_NAME}/copyright
                   COPYONLY)
    file(GLOB pages ${share}/man/man1/*.1)
    if(pages)
        execute_process(COMMAND gzip -9 --no-name ${pages} COMMAND_ERROR_IS_FATAL ANY)
    endif()
    # Whatever the umask of the one who packs.
    execute_process(COMMAND chmod -R u=rwX,go=rX ${root} COMMAND_ERROR_IS_FATAL ANY)
endforeach()
