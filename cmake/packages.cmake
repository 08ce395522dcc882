# What `cpack` makes: on Debian and its kin the packages graze and libgraze-dev, and elsewhere an archive of each.

if(NOT CPACK_GENERATOR)
    if(EXISTS /etc/debian_version)
        set(CPACK_GENERATOR DEB)
    else()
        set(CPACK_GENERATOR ZIP)
    endif()
endif()

set(CPACK_PACKAGE_NAME graze)
set(CPACK_PACKAGE_CONTACT "The Graze contributors" CACHE STRING "Who maintains the packages, as Name <address>")
set(CPACK_PACKAGE_VENDOR "The Graze contributors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "visual 2D collision editor and debugger")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_SOURCE_IGNORE_FILES /\\.git/ /\\.cache/ ^${PROJECT_SOURCE_DIR}/build[^/]*/)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_ARCHIVE_COMPONENT_INSTALL ON)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/debian_files.cmake)

set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)

set(CPACK_DEBIAN_PROGRAMS_PACKAGE_NAME graze)
set(CPACK_DEBIAN_PROGRAMS_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PROGRAMS_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PROGRAMS_DESCRIPTION
    "Draw a level or open one from Tiled or LDtk, play it, stop on a collision,
and see why it happened. Graze also finds the collision bugs in a trace of a
game, and says whether a level can be finished.")
if(GRAZE_BUILD_UI)
    # No program links these: Qt loads its platform at run time, and the desktop needs the others for the icon and the
    # file types. The plugins for images and sound come with the libraries that are linked.
    set(CPACK_DEBIAN_PROGRAMS_PACKAGE_DEPENDS "qt6-qpa-plugins, hicolor-icon-theme, shared-mime-info")
    set(CPACK_DEBIAN_PROGRAMS_PACKAGE_RECOMMENDS "qt6-wayland, fonts-dejavu-core")
    set(CPACK_DEBIAN_PROGRAMS_PACKAGE_SUGGESTS "qt6-image-formats-plugins")
endif()

set(CPACK_DEBIAN_LIBRARY_PACKAGE_NAME libgraze-dev)
set(CPACK_DEBIAN_LIBRARY_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_LIBRARY_PACKAGE_DEPENDS "libb64-dev, libfmt-dev, libgeos-dev, libpng-dev, libpugixml-dev, libzstd-dev, zlib1g-dev")
set(CPACK_DEBIAN_LIBRARY_PACKAGE_SUGGESTS graze)
set(CPACK_DEBIAN_LIBRARY_DESCRIPTION
    "This package has the core as a static C++20 library, which opens a level and
plays it. CMake finds it as Graze::core. It needs no Qt.")

include(CPack)
