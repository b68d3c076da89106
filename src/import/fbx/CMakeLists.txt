target_sources(tercet_import PRIVATE
  arrays.cpp ascii.cpp baker.cpp binary.cpp blend_shapes.cpp clips.cpp curve.cpp document.cpp euler.cpp fbx.cpp
  lights_and_cameras.cpp materials.cpp mesh.cpp node_pose.cpp polygons.cpp record.cpp rig.cpp skin.cpp smoothing.cpp
  space.cpp take.cpp textures.cpp unsupported.cpp)
target_link_libraries(tercet_import PRIVATE ZLIB::ZLIB meshoptimizer::meshoptimizer)
