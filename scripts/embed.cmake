# Writes OUTPUT, a C file that holds the FILES under ROOT as the array NAME. See src/base/embedded.h.
set(code "#include \"base/embedded.h\"\n\nconst wf_embedded_file ${NAME}[] = {\n")
foreach(path ${FILES})
  file(READ ${ROOT}/${path} hex HEX)
  file(SIZE ${ROOT}/${path} size)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${hex}")
  string(APPEND code "    {\"${path}\", \"${bytes}\", ${size}},\n")
endforeach()
file(WRITE ${OUTPUT} "${code}    {0},\n};\n")
