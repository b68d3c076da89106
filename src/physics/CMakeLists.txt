tercet_module(physics
  SOURCES colliders.cpp convex.cpp convex_overlap.cpp height_field.cpp hull_corners.cpp pieces.cpp placed_shape.cpp
          ray_tests.cpp shape.cpp shape_tests.cpp
  USES spatial assets
  LIBRARIES Bullet::Bullet)
