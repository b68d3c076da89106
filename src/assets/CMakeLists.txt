tercet_module(assets
  SOURCES asset_root.cpp asset_sources.cpp effect_manager.cpp material_manager.cpp mesh.cpp mesh_manager.cpp
          mesh_model.cpp model_faults.cpp shapes.cpp
  USES effects)
