# cmake -DPAGES=... -DOUTPUT=... -P extract_examples.cmake joins the C blocks of Markdown pages.

set(code "#include \"driver/tests/manual.h\"\n")
foreach(page IN LISTS PAGES)
  file(READ ${page} text)
  while(text MATCHES "\n```c\n([^`]*)```(.*)")
    string(APPEND code "${CMAKE_MATCH_1}")
    set(text "${CMAKE_MATCH_2}")
  endwhile()
endforeach()
file(WRITE ${OUTPUT} "${code}")
