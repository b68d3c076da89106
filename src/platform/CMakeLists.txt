tercet_module(platform SOURCES headless_context.cpp window.cpp USES frame LIBRARIES PkgConfig::EPOXY SDL2::SDL2)
