target_sources(tercet_world PRIVATE asset_updates.cpp)
