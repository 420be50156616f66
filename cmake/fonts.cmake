# Writes fonts.cpp, which has the assembler read the fonts of pictures into libfulgor.so. No package then depends on the
# fonts of the machine that it runs on. A character is drawn with the first font that has it.
find_path(NOTO_FONT_DIR NotoSans-VF.ttf HINTS $ENV{CONDA_PREFIX}/fonts REQUIRED)
file(GLOB fonts CONFIGURE_DEPENDS ${NOTO_FONT_DIR}/NotoSans*-VF.ttf)
list(FILTER fonts EXCLUDE REGEX "/NotoSans[A-Za-z]*(-Italic|UI|Display|Mono|Looped|Unjoined|CJK..)-VF.ttf$")
# These scripts have no sans-serif font in the package. The last font has Chinese, Japanese and Korean, and ./run
# installs it only for a scene that needs it.
foreach(name SerifDevanagari SerifGujarati SerifTibetan SansCJKsc)
  file(GLOB font CONFIGURE_DEPENDS ${NOTO_FONT_DIR}/Noto${name}-VF.ttf)
  list(APPEND fonts ${font})
endforeach()

set(font_bytes "")
set(font_table "")
foreach(font IN LISTS fonts)
  cmake_path(GET font STEM label)
  string(MAKE_C_IDENTIFIER ${label} label)
  file(SIZE ${font} size)
  string(APPEND font_bytes ".balign 16; ${label}: .incbin \"${font}\"\n")
  string(APPEND font_table ".quad ${label}, ${size}\n")
endforeach()
file(CONFIGURE OUTPUT fonts.cpp CONTENT [[asm(R"asm(
.pushsection .rodata
@font_bytes@.popsection
.pushsection .data.rel.ro, "aw"
.globl fulgor_fonts; .hidden fulgor_fonts; .balign 8; fulgor_fonts:
@font_table@.quad 0, 0
.popsection
)asm");
]] @ONLY)
target_sources(fulgor_shared PRIVATE ${PROJECT_BINARY_DIR}/fonts.cpp)

find_path(FREETYPE_INCLUDE_DIR ft2build.h PATH_SUFFIXES freetype2 REQUIRED)
target_include_directories(fulgor_shared SYSTEM PRIVATE ${FREETYPE_INCLUDE_DIR})
foreach(library raqm freetype fribidi)
  find_library(${library}_LIBRARY ${library} REQUIRED)
  target_link_libraries(fulgor_shared PRIVATE ${${library}_LIBRARY})
endforeach()
