# How folders become targets. The batches of a unity build are whole folders, so that a new file recompiles only its own.
set(own_headers ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)

# fulgor_library(NAME FOLDER LINK_ARGUMENT...): a static library of the sources that lie directly in src/FOLDER.
function(fulgor_library name folder)
  file(GLOB sources CONFIGURE_DEPENDS src/${folder}/*.cpp)
  add_library(fulgor_${name} STATIC ${sources})
  add_library(fulgor::${name} ALIAS fulgor_${name})
  set_target_properties(fulgor_${name} PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
  target_include_directories(fulgor_${name} PUBLIC "$<BUILD_INTERFACE:${own_headers}>")
  target_link_libraries(fulgor_${name} ${ARGN})
endfunction()

# fulgor_batch(TARGET FOLDER...) adds the sources in and below those folders to the target, as one batch. A source that an
# earlier call has taken is left out. The folders are relative to the calling CMakeLists.txt.
function(fulgor_batch target)
  list(TRANSFORM ARGN APPEND /*.cpp OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
  string(MAKE_C_IDENTIFIER ${ARGV1} batch)
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  foreach(source IN LISTS sources)
    get_source_file_property(is_taken ${source} UNITY_GROUP)
    if(NOT is_taken)
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${batch})
      target_sources(${target} PRIVATE ${source})
    endif()
  endforeach()
endfunction()

# fulgor_kinds(FOLDER NAMESPACE TYPE) writes NAME.inc, where NAME is the last part of the namespace. Each source in FOLDER
# defines a function of its own name that gives a TYPE, and all() there lists them. So a new kind is one new file.
function(fulgor_kinds folder namespace type)
  file(GLOB kinds CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/${folder} ${folder}/*.cpp)
  list(TRANSFORM kinds REPLACE "\\.cpp$" "()")
  list(JOIN kinds ", " calls)
  string(REGEX MATCH "[^:]+$" name ${namespace})
  file(CONFIGURE OUTPUT generated/${name}.inc CONTENT
       "namespace ${namespace} {\n${type} ${calls};\ninline std::vector<${type}> all() { return {${calls}}; }\n}\n")
endfunction()

# For code that spends little time in loops of its own, which then compiles a third sooner. A build for the sanitizers
# does not optimise it at all.
set(light_optimisation $<IF:$<CONFIG:Release>,-O1,-O0>)
