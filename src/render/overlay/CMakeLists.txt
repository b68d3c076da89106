target_sources(tercet_render PRIVATE label_layer.cpp overlay_painter.cpp ui_layer.cpp)
target_link_libraries(tercet_render PRIVATE PkgConfig::STB)
