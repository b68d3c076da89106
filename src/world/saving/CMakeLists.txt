target_sources(tercet_world PRIVATE interlude.cpp saved_bodies.cpp saved_clips.cpp saved_contacts.cpp)
