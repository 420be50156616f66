# The tests of core and device. They need no other library than GoogleTest, so they cross-compile for Windows too.
if(FULGOR_GOOGLETEST_SOURCE)
  add_subdirectory(${FULGOR_GOOGLETEST_SOURCE} googletest EXCLUDE_FROM_ALL SYSTEM)
else()
  find_package(GTest REQUIRED)
endif()

add_library(fulgor_stand_in MODULE stand_in_driver.cpp)
target_include_directories(fulgor_stand_in SYSTEM PRIVATE ${CUDA_INCLUDE_DIR})
# Its calls leave out the parameters that they do not read.
target_compile_options(fulgor_stand_in PRIVATE $<$<CXX_COMPILER_ID:Clang>:-fno-sanitize=function>)
set_target_properties(fulgor_stand_in PROPERTIES PREFIX "" OUTPUT_NAME fulgor-stand-in
                                                 LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/$<IF:$<BOOL:${WIN32}>,bin,lib>)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *_test.cpp)
add_library(fulgor_runtime_tests OBJECT ${sources} ../support/devices.cpp ../support/figures.cpp ../support/messages.cpp)
target_include_directories(fulgor_runtime_tests PUBLIC ..)
target_include_directories(fulgor_runtime_tests SYSTEM PRIVATE ${CUDA_INCLUDE_DIR})
target_compile_options(fulgor_runtime_tests PUBLIC ${light_optimisation})
target_link_libraries(fulgor_runtime_tests PUBLIC fulgor::device GTest::gtest_main)

if(FULGOR_RUNTIME_ONLY)
  # Those of dynamics need no more, and elsewhere are built with all the others.
  file(GLOB dynamics_sources CONFIGURE_DEPENDS ../dynamics/*_test.cpp)
  add_executable(fulgor-tests ${dynamics_sources})
  target_link_libraries(fulgor-tests PRIVATE fulgor_runtime_tests fulgor::dynamics)
  add_dependencies(fulgor-tests fulgor_stand_in)
endif()
