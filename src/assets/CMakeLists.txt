tercet_module(assets
  SOURCES asset_root.cpp asset_sources.cpp effect_files.cpp effect_manager.cpp find_asset.cpp material.cpp
          material_manager.cpp mesh.cpp mesh_manager.cpp mesh_model.cpp model_faults.cpp shapes.cpp user_semantics.cpp
  USES effects)
