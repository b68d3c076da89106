target_sources(tercet_core PRIVATE dds.cpp dds_format.cpp dds_texels.cpp)

find_path(SQUISH_INCLUDE_DIR squish.h REQUIRED)
find_library(SQUISH_LIBRARY squish REQUIRED)
target_include_directories(tercet_core SYSTEM PRIVATE ${SQUISH_INCLUDE_DIR})
target_link_libraries(tercet_core PRIVATE ${SQUISH_LIBRARY})
