cmake_minimum_required(VERSION 3.21)
project(stepgraph)

option(STEPGRAPH_INTERFACES_ONLY "Build only the messages, services and actions" OFF)
option(STEPGRAPH_PIP "Set by setup.py, which installs the Python code itself" OFF)

include(cmake/wheel_fixups.cmake)
find_package(ament_cmake REQUIRED)
find_package(ament_cmake_python REQUIRED)
find_package(rosidl_default_generators REQUIRED)
find_package(builtin_interfaces REQUIRED)
find_package(std_msgs REQUIRED)

file(GLOB interfaces RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" CONFIGURE_DEPENDS
  msg/*.msg srv/*.srv action/*.action)
rosidl_generate_interfaces(${PROJECT_NAME} ${interfaces} DEPENDENCIES builtin_interfaces std_msgs)

if(NOT STEPGRAPH_INTERFACES_ONLY)
  install(PROGRAMS scripts/planner_node scripts/tracker_node scripts/executor_node
    DESTINATION lib/${PROJECT_NAME})
  install(DIRECTORY launch config DESTINATION share/${PROJECT_NAME} PATTERN __pycache__ EXCLUDE)
  if(NOT STEPGRAPH_PIP)
    # rosidl already calls ament_python_install_package(stepgraph) and a second call clashes,
    # so the folders are plain directory installs beside the generated stepgraph/msg.
    ament_get_python_install_dir(python_dir)
    install(DIRECTORY task language models runtime bags evaluation training node_support
      planner_node tracker_node executor_node cli
      DESTINATION "${python_dir}/${PROJECT_NAME}" PATTERN __pycache__ EXCLUDE)
    install(DIRECTORY msg config DESTINATION "${python_dir}/${PROJECT_NAME}/share")
    install(PROGRAMS scripts/stepgraph DESTINATION bin)
  endif()
endif()

ament_export_dependencies(rosidl_default_runtime)
ament_package()
