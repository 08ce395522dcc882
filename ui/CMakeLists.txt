file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
add_library(graze_ui STATIC ${sources})
graze_compile_by_folder(graze_ui UNIT_BYTES 120000 LIGHTLY_OPTIMISED
    ui/audio ui/checking ui/common ui/debugger ui/importing ui/manual ui/panels ui/sharing ui/timeline ui/tools ui/traces ui/window ui/workbench)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/graze_ui_autogen/mocs_compilation.cpp
                            PROPERTIES COMPILE_OPTIONS "${graze_light_optimisation}")
set_target_properties(graze_ui PROPERTIES AUTOMOC ON AUTOGEN_ORIGIN_DEPENDS OFF)
target_precompile_headers(graze_ui PRIVATE ${graze_standard_headers} <QAction> <QApplication> <QDialog> <QDir> <QKeyEvent>
                          <QLabel> <QPainter> <QPainterPath> <QSettings> <QTimer> <QWidget> document/document.h)
target_include_directories(graze_ui PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(graze_ui PUBLIC graze_internal Qt6::Widgets PRIVATE Qt6::Multimedia Qt6::Svg GIF::GIF muparser::muparser)

set(resource_folder ${PROJECT_SOURCE_DIR}/resources)
file(GLOB resources CONFIGURE_DEPENDS ${resource_folder}/icons/*.svg ${resource_folder}/examples/*.graze
     ${resource_folder}/examples/buggy-game.* ${resource_folder}/recorders/graze_recorder.* ${resource_folder}/*.qss)
qt_add_resources(graze_ui resources PREFIX / BASE ${resource_folder} FILES ${resources})

file(GLOB_RECURSE manual CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/*.md ${PROJECT_SOURCE_DIR}/docs/*.png)
qt_add_resources(graze_ui manual PREFIX / BASE ${PROJECT_SOURCE_DIR} FILES ${manual})
