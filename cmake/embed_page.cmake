# Writes page.html, with the styles and scripts of PAGE and with PLOTLY in it, and page_template.cpp, which has the
# assembler read that. A compiler would take far longer over a string of 5 MB. Run with cmake -P.
file(READ "${PAGE}/page.css" styles)
file(READ "${PAGE}/loader.js" loader)
file(READ "${PLOTLY}" plotly)
file(GLOB files "${PAGE}/modules/*.js")
set(modules "")
set(scripts "")
foreach(file IN LISTS files)
  cmake_path(GET file FILENAME name)
  file(READ "${file}" text)
  string(APPEND scripts "${text}")
  string(APPEND modules "<script type=\"text/plain\" data-module=\"${name}\">${text}</script>\n")
endforeach()
string(TOLOWER "${scripts}${loader}${plotly}" scripts)
if(scripts MATCHES "</script|<!--")
  message(FATAL_ERROR "A script of the page holds text that would end its tag.")
endif()

file(READ "${PAGE}/page.html" page)
string(REPLACE "<!-- styles -->" "<style>${styles}</style>" page "${page}")
string(REPLACE "<!-- scripts -->" "${modules}<script>${plotly}</script>\n<script>${loader}</script>" page "${page}")
file(WRITE page.html "${page}")

string(SHA1 hash "${page}")
file(SIZE page.html size)
file(WRITE page_template.cpp "// ${hash}
#include \"io/page/page_template.hpp\"
asm(\".pushsection .rodata; fulgor_page_text: .incbin \\\"page.html\\\"; .popsection\");
extern \"C\" __attribute__((visibility(\"hidden\"))) const char fulgor_page_text[];
std::string_view fulgor::page_template() { return {fulgor_page_text, ${size}}; }
")
