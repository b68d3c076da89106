target_sources(tercet_render PRIVATE batch_survey.cpp box_finder.cpp metered_device.cpp reporter.cpp view_lines.cpp)
