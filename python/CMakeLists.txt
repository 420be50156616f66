# The module fulgor._core. In a build folder, python/fulgor is a whole package, whose other files link to the sources.
if(NOT SKBUILD)
  set(Python_EXECUTABLE $ENV{CONDA_PREFIX}/bin/python)
  file(GLOB nanobind_ROOT $ENV{CONDA_PREFIX}/lib/python3.*/site-packages/nanobind/cmake)
endif()
find_package(Python 3.12 REQUIRED COMPONENTS Interpreter Development.Module Development.SABIModule)
find_package(nanobind CONFIG REQUIRED)

set(package ${CMAKE_CURRENT_BINARY_DIR}/fulgor)
file(GLOB binding_sources CONFIGURE_DEPENDS bindings/*.cpp)
nanobind_add_module(fulgor_python STABLE_ABI NB_SUPPRESS_WARNINGS ${binding_sources})
set_target_properties(fulgor_python PROPERTIES OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${package} UNITY_BUILD_BATCH_SIZE 5)
target_link_libraries(fulgor_python PRIVATE fulgor::fulgor)

file(MAKE_DIRECTORY ${package})
file(GLOB entries CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/fulgor fulgor/*)
foreach(entry IN LISTS entries)
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/fulgor/${entry} ${package}/${entry} SYMBOLIC)
endforeach()
