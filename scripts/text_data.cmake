# What text needs built in: tables of Unicode's properties, and the default font.

find_program(LUA_PROGRAM lua5.4 REQUIRED)
find_path(UNICODE_FOLDER BidiBrackets.txt PATHS /usr/share/unicode PATH_SUFFIXES ucd REQUIRED)
add_custom_command(
  OUTPUT unicode_tables.c
  COMMAND ${LUA_PROGRAM} ${PROJECT_SOURCE_DIR}/scripts/unicode_tables.lua ${UNICODE_FOLDER}
          unicode_tables.c
  DEPENDS scripts/unicode_tables.lua
  VERBATIM)
target_sources(weft_base PRIVATE ${PROJECT_BINARY_DIR}/unicode_tables.c)
set_property(SOURCE tests/unit/base_unicode.c APPEND PROPERTY COMPILE_OPTIONS
             -DWF_UNICODE_FOLDER="${UNICODE_FOLDER}")

# Every player carries the font, so it is cut down to what docs/text.md promises. Of Inter's features
# it keeps none that would turn "->" into an arrow.
find_program(SUBSET_PROGRAM hb-subset REQUIRED)
find_file(LETTERS_FONT Inter-Medium.otf PATHS ${font_folders} PATH_SUFFIXES opentype/inter inter
          REQUIRED)
function(subset_font output font characters)
  add_custom_command(
    OUTPUT ${output}
    COMMAND ${SUBSET_PROGRAM} ${font} --unicodes=${characters} --no-hinting
            --layout-features=ccmp,cv05,kern,mark,mkmk,tnum --output-file=${output}
    DEPENDS ${font} scripts/text_data.cmake
    VERBATIM)
endfunction()
subset_font(letters.otf ${LETTERS_FONT}
  20-24F,259,2B9-2DD,300-52F,1E00-206F,20A0-20CF,2116,2122,2190-2199,2212,221E,2248,2260,2264,2265,2605,2606,2713,2717)
subset_font(symbols.ttf ${SANS_FONT} 25A0-25CF,2660-2667,FFFD)
embed(weft_media wf_font_files ${PROJECT_BINARY_DIR} "letters.otf;symbols.ttf")
