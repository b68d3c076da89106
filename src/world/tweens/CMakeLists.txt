target_sources(tercet_world PRIVATE schedule.cpp)
