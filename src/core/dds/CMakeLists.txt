target_sources(tercet_core PRIVATE dds.cpp dds_format.cpp dds_texels.cpp)
target_include_directories(tercet_core SYSTEM PRIVATE ${SQUISH_INCLUDE_DIR})
target_link_libraries(tercet_core PRIVATE Squish::Squish)
