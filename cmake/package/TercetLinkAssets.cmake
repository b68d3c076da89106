# Makes LINK lead to FOLDER. It replaces an older link, and never a real folder.
cmake_minimum_required(VERSION 3.25)
file(REAL_PATH "${FOLDER}" wanted)
file(REAL_PATH "${LINK}" present)
if(present STREQUAL wanted)
  return()
endif()

if(EXISTS "${LINK}" AND NOT IS_SYMLINK "${LINK}")
  message(FATAL_ERROR "${LINK} is in the way of a link to ${FOLDER}. Move it or delete it.")
endif()

# Made and then renamed, since two programs in one folder may be built at once.
string(RANDOM LENGTH 8 unique)
file(CREATE_LINK "${FOLDER}" "${LINK}.${unique}" SYMBOLIC RESULT failure)
if(failure)
  message(FATAL_ERROR "${LINK} cannot be made: ${failure}. On Windows, links need Developer Mode.")
endif()
file(RENAME "${LINK}.${unique}" "${LINK}")
