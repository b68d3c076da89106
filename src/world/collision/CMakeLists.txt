target_sources(tercet_world PRIVATE collider_slides.cpp collider_sync.cpp collision.cpp contact_tracker.cpp touch_finder.cpp)
