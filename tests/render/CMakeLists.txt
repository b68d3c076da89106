tercet_test(render
  SOURCES batching_test.cpp culling_test.cpp detail_test.cpp many_moves_test.cpp recorded_engine.cpp smoothing_test.cpp
  LIBRARIES tercet_render tercet_world)

# It replaces operator new, so it is a program of its own.
tercet_test(allocation SOURCES allocation_test.cpp LIBRARIES Tercet::Tercet)
