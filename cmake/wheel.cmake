# What a wheel holds beside the Python sources. It needs the environment's libraries until scripts/wheel adds them.
set_target_properties(fulgor_python PROPERTIES INSTALL_RPATH "$ORIGIN/lib;${CMAKE_BUILD_RPATH}")
install(TARGETS fulgor_python LIBRARY DESTINATION fulgor COMPONENT wheel)
install(TARGETS fulgor_shared ${commands} LIBRARY DESTINATION fulgor/lib COMPONENT wheel
                                          RUNTIME DESTINATION fulgor/bin COMPONENT wheel)
