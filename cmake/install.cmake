# Two components: `programs`, with all that their users need, and `library`, for building on the core.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Graze)
configure_package_config_file(cmake/GrazeConfig.cmake.in GrazeConfig.cmake INSTALL_DESTINATION ${package_folder})
# The facade only ever grows, so any later version will do.
write_basic_package_version_file(GrazeConfigVersion.cmake COMPATIBILITY AnyNewerVersion)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME library)
install(TARGETS graze_core EXPORT GrazeTargets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY core/include/graze TYPE INCLUDE)
install(EXPORT GrazeTargets NAMESPACE Graze:: DESTINATION ${package_folder})
install(FILES ${PROJECT_BINARY_DIR}/GrazeConfig.cmake ${PROJECT_BINARY_DIR}/GrazeConfigVersion.cmake
              cmake/FindB64.cmake
        DESTINATION ${package_folder})

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME programs)
foreach(program graze graze-cli)
    if(NOT TARGET ${program})
        continue()
    endif()
    # So that it finds a Qt that is not the system's.
    set_target_properties(${program} PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
    install(TARGETS ${program})
    if(UNIX AND NOT CMAKE_CROSSCOMPILING)
        set(page ${PROJECT_BINARY_DIR}/man/${program}.1)
        install(CODE "include([[${CMAKE_CURRENT_LIST_DIR}/man_page.cmake]])
                      graze_write_man_page([[$<TARGET_FILE:${program}>]] ${PROJECT_VERSION}
                                           [[${PROJECT_SOURCE_DIR}/resources/man/${program}.1.in]] [[${page}]])")
        install(FILES ${page} DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
    endif()
endforeach()

if(GRAZE_BUILD_UI OR GRAZE_BUILD_CLI)
    install(DIRECTORY resources/examples resources/recorders resources/schema DESTINATION ${CMAKE_INSTALL_DATADIR}/graze
            PATTERN __pycache__ EXCLUDE)
    string(REGEX REPLACE "/Graze$" "/graze" manual_folder ${CMAKE_INSTALL_DOCDIR}) # As the package is named.
    install(DIRECTORY docs DESTINATION ${manual_folder})
    install(FILES README.md LICENSE DESTINATION ${manual_folder})
endif()

if(GRAZE_BUILD_UI AND UNIX AND NOT APPLE)
    install(FILES resources/desktop/graze.desktop DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/applications)
    install(FILES resources/desktop/graze.xml DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/mime/packages)
    install(FILES resources/icons/graze.svg DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/icons/hicolor/scalable/apps)
endif()
