target_sources(tercet_world PRIVATE animation_members.cpp animator.cpp animators.cpp bones.cpp clip_player.cpp)
