# What `cmake --install` gives beyond package.cmake: libfulgor.so, its headers and the commands. What has not been built
# is left out, so that one who wants only fulgor::dynamics need build no more.
set(commands "")
foreach(command fulgor fulgor-convert fulgor-convert-cad fulgor-convert-cfd fulgor-mpi)
  if(TARGET ${command})
    list(APPEND commands ${command})
  endif()
endforeach()

# bin and lib lie side by side here too. To change an RPATH later, CMake would pad it with an empty entry, which means
# the working directory.
set_target_properties(fulgor_shared ${commands} PROPERTIES BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH "${CMAKE_BUILD_RPATH}")
target_compile_features(fulgor_shared INTERFACE $<INSTALL_INTERFACE:cxx_std_20>)

install(TARGETS fulgor_shared EXPORT fulgor-solvers OPTIONAL INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(TARGETS ${commands} OPTIONAL)
install(DIRECTORY include/fulgor TYPE INCLUDE)
install(EXPORT fulgor-solvers NAMESPACE fulgor:: FILE fulgor-solvers.cmake DESTINATION ${package_folder})
