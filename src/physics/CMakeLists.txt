tercet_module(physics
  SOURCES shape.cpp
  USES spatial assets
  LIBRARIES Bullet::Bullet)
add_subdirectory(dynamics)
