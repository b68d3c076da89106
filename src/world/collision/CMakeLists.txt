target_sources(tercet_world PRIVATE collider_slides.cpp collider_sync.cpp collision.cpp contact_tracker.cpp touch_finder.cpp)

# In a large unit GCC runs out of its allowance for inlining.
set_source_files_properties(collider_slides.cpp collision.cpp TARGET_DIRECTORY tercet_world
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
