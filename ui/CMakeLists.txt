file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
add_library(graze_ui STATIC ${sources})
set_target_properties(graze_ui PROPERTIES AUTOMOC ON)
target_include_directories(graze_ui PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(graze_ui PUBLIC graze_internal Qt6::Widgets PRIVATE Qt6::Multimedia Qt6::Svg)

set(resource_folder ${PROJECT_SOURCE_DIR}/resources)
file(GLOB resources CONFIGURE_DEPENDS ${resource_folder}/icons/*.svg ${resource_folder}/examples/*.graze
     ${resource_folder}/examples/*.grazetrace ${resource_folder}/recorders/graze_recorder.* ${resource_folder}/*.qss)
qt_add_resources(graze_ui resources PREFIX / BASE ${resource_folder} FILES ${resources})
