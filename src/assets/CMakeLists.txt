tercet_module(assets
  SOURCES asset_root.cpp effect_manager.cpp material_manager.cpp mesh.cpp mesh_manager.cpp mesh_model.cpp shapes.cpp
  USES effects)
