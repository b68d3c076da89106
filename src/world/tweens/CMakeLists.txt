target_sources(tercet_world PRIVATE due_heap.cpp easing.cpp schedule.cpp timer.cpp tween.cpp tween_classes.cpp)
