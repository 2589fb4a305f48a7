# Writes wf_carried_player.c, by which weft carries PLAYER for `pack`. See src/tools/ship/pack.h.
function(run)
  execute_process(COMMAND ${ARGN} OUTPUT_VARIABLE output RESULT_VARIABLE status)
  if(NOT status EQUAL 0)
    message(FATAL_ERROR "${ARGN}: ${status}")
  endif()
  set(output "${output}" PARENT_SCOPE)
endfunction()

run(${STRIP} -o player.stripped ${PLAYER})
file(ARCHIVE_CREATE OUTPUT player.zst PATHS player.stripped FORMAT raw COMPRESSION Zstd)
file(SIZE ${CMAKE_BINARY_DIR}/player.stripped size)
file(SIZE ${CMAKE_BINARY_DIR}/player.zst compressed_size)

run(${OBJDUMP} -p ${PLAYER})
string(REGEX MATCHALL "NEEDED +lib[^\n]+" libraries "${output}") # Not the loader.
list(TRANSFORM libraries REPLACE "NEEDED +" "")
list(SORT libraries)
list(JOIN libraries " " libraries)

# The assembler takes the file as it is. A compiler would need many seconds for it as an array.
file(CONFIGURE OUTPUT wf_carried_player.c.new @ONLY CONTENT [[
#include "tools/ship/pack.h"

__asm__(".pushsection .rodata\nwf_player_bytes: .incbin \"player.zst\"\n.popsection");
extern const char wf_player_bytes[];

const wf_player_image wf_carried_player = {wf_player_bytes, @compressed_size@, @size@, "@libraries@"};
]])
# It must be newer than its object even if only the player's bytes have changed.
file(RENAME wf_carried_player.c.new wf_carried_player.c)
