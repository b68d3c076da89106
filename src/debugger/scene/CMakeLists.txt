target_sources(tercet_debugger PRIVATE
  actions.cpp create_menu.cpp fly_camera.cpp handle_drag.cpp handles.cpp markers.cpp outline.cpp picking.cpp
  scene_editor.cpp tree_panel.cpp tree_rows.cpp tree_search.cpp)
