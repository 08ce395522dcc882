# Makes the Debian packages, and looks into them.
cmake_minimum_required(VERSION 3.24)
include(${CMAKE_CURRENT_LIST_DIR}/steps.cmake)

run(${CMAKE_CPACK_COMMAND} --config ${BUILD}/CPackConfig.cmake -C ${CONFIG} -G DEB -B ${WORK}
    -D CPACK_DEBIAN_COMPRESSION_TYPE=gzip)
file(GLOB programs ${WORK}/graze_*.deb)
file(GLOB library ${WORK}/libgraze-dev_*.deb)

run(dpkg-deb --contents ${programs})
expect_in("${printed}" ./usr/bin/graze-cli ./usr/share/man/man1/graze-cli.1.gz ./usr/share/doc/graze/copyright)
run(dpkg-deb --field ${programs} Depends)
expect_in("${printed}" libc6 libpugixml)
if(HAS_UI)
    expect_in("${printed}" libqt6widgets libqt6multimedia libqt6svg qt6-qpa-plugins)
endif()

run(dpkg-deb --contents ${library})
expect_in("${printed}" ./usr/include/graze/simulation.h /libgraze_core.a /cmake/Graze/GrazeConfig.cmake
          ./usr/share/doc/libgraze-dev/copyright)
