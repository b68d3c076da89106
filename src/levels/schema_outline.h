// The part of the level schema that does not depend on the classes.
#pragma once

#include <string_view>

namespace tercet::detail {

// "@name" stands for {"$ref": "#/definitions/name"}. levelSchema() adds the material's keys and the classes.
inline constexpr std::string_view kSchemaOutline = R"json({
  "$schema": "http://json-schema.org/draft-07/schema#",
  "title": "Tercet level",
  "type": "object", "required": ["version"], "additionalProperties": false,
  "properties": {
    "$schema": {"type": "string"},
    "version": {"const": 1},
    "background": "@color",
    "ambient": "@color",
    "sun": {"type": "object", "additionalProperties": false, "properties": {
      "direction": "@vec3", "color": "@color", "shadows": {"type": "boolean"}, "shadowDistance": "@measure"}},
    "sky": {"type": "object", "additionalProperties": false, "properties": {
      "kind": {"enum": ["none", "procedural", "picture"]}, "picture": "@image", "rotation": {"type": "number"},
      "zenith": "@color", "horizon": "@color", "ground": "@color", "intensity": "@measure",
      "visible": {"type": "boolean"}, "lights": {"type": "boolean"}}},
    "fog": {"type": "object", "required": ["density"], "additionalProperties": false, "properties": {
      "density": "@measure", "start": "@measure", "height": {"type": "number"}, "falloff": "@measure",
      "color": "@color"}},
    "exposure": "@measure",
    "toneMapping": {"enum": ["none", "neutral", "filmic"]},
    "gravity": "@vec3",
    "solid": {"type": "boolean", "description": "Objects with a mesh and no shape collide as their mesh."},
    "external": {"type": "array", "items": {"type": "string"}, "description": "Names that the game will bring."},
    "images": {"type": "object", "additionalProperties": "@image"},
    "materials": {"type": "object", "additionalProperties": "@material"},
    "effects": {"type": "object", "additionalProperties": "@effect"},
    "meshes": {"type": "object", "additionalProperties": "@mesh"},
    "shapes": {"type": "object", "additionalProperties": "@shape"},
    "prefabs": {"type": "object", "additionalProperties": "@object"},
    "objects": {"type": "array", "items": "@object"},
    "deliveries": {"type": "array", "items": "@delivery"}
  },
  "definitions": {
    "vec2": {"type": "array", "items": {"type": "number"}, "minItems": 2, "maxItems": 2},
    "vec3": {"type": "array", "items": {"type": "number"}, "minItems": 3, "maxItems": 3},
    "numbers": {"type": "array", "items": {"type": ["number", "array"], "items": {"type": "number"}}},
    "indices": {"type": "array", "items": {"type": "integer", "minimum": 0}},
    "measure": {"type": "number", "minimum": 0},
    "measures2": {"type": ["number", "array"], "minimum": 0, "items": "@measure", "minItems": 2, "maxItems": 2},
    "measures3": {"type": ["number", "array"], "minimum": 0, "items": "@measure", "minItems": 3, "maxItems": 3},
    "segments": {"type": "integer", "minimum": 3, "maximum": 1024},
    "scale": {"anyOf": [{"type": "number"}, "@vec3"]},
    "rotation": {"type": "array", "items": {"type": "number"}, "minItems": 3, "maxItems": 4,
                 "description": "Degrees about X, Y and Z; or a quaternion [x, y, z, w]."},
    "color": {"type": ["string", "array"], "pattern": "^#([0-9a-fA-F]{6}|[0-9a-fA-F]{8})$",
              "items": {"type": "number"}, "minItems": 3, "maxItems": 4},
    "reference": {"type": ["string", "object", "null"], "required": ["id"], "additionalProperties": false,
                  "properties": {"id": {"type": ["string", "number"]}}},
    "heights": {"type": ["string", "array"], "minItems": 2,
                "items": {"type": "array", "items": {"type": "number"}, "minItems": 2}},
    "variables": {"type": "object", "additionalProperties": {"type": ["number", "string", "array"], "maxItems": 4}},
    "parameters": {"type": "object", "additionalProperties": {
      "type": ["number", "boolean", "string", "array", "object"], "minItems": 1, "maxItems": 4,
      "items": {"type": ["number", "boolean"]}, "additionalProperties": false, "properties": {
        "color": "@color", "image": "@image", "values": {},
        "type": {"type": "string", "examples": ["float4x4", "int[8]", "color[2]"]}}}},
    "screenEffects": {"type": "array", "items": {
      "type": ["string", "object"], "required": ["effect"], "additionalProperties": false,
      "properties": {"effect": "@effect", "parameters": "@parameters"}}},
    "texts": {"type": "object", "additionalProperties": {"type": ["string", "number"]}},
    "image": {"type": ["string", "array", "null"], "items": {"type": "string", "pattern": "^([0-9a-fA-F]{8})+$"}},
    "wrap": {"enum": ["repeat", "clamp", "mirror"]},
    "map": {"anyOf": ["@image", {"type": "object", "required": ["image"], "additionalProperties": false, "properties": {
      "image": "@image", "scale": "@vec2", "offset": "@vec2", "rotation": {"type": "number"}, "uvSet": {"enum": [0, 1]},
      "wrapU": "@wrap", "wrapV": "@wrap", "smooth": {"type": "boolean"}, "mipmaps": {"type": "boolean"}}}]},
    "material": {"anyOf": [{"type": ["string", "null"], "pattern": "^[^#]"}, "@color", "@materialValues"]},
    "effect": {"type": ["string", "object", "null"], "additionalProperties": false, "properties": {
      "effect": {"type": "string"}, "hlsl": {"type": "string"}, "name": {"type": "string"},
      "technique": {"type": "string"}, "macros": "@texts", "bindings": "@texts", "rightHandedView": {"type": "boolean"},
      "includeFolders": {"type": "array", "items": {"type": "string"}},
      "states": {"type": "array",
                 "items": {"enum": ["depthTest", "depthWrite", "alphaBlend", "additiveBlend", "twoSided"]}}}},
    "part": {"type": "object", "additionalProperties": false, "properties": {
      "positions": "@numbers", "normals": "@numbers", "tangents": "@numbers", "uv0": "@numbers", "uv1": "@numbers",
      "colors": "@numbers", "indices": "@indices", "topology": {"enum": ["triangles", "lines", "points"]},
      "material": "@material"}},
    "mesh": {"type": ["string", "object", "null"], "examples": ["box", "sphere", "plane", "cylinder", "capsule"],
             "minProperties": 1, "additionalProperties": false, "properties": {
      "box": "@measures3", "sphere": "@measure", "plane": "@measures2", "cylinder": "@measures2",
      "capsule": "@measures2", "segments": "@segments", "file": {"type": "string"},
      "animated": {"type": "boolean"}, "node": {"type": "integer"},
      "mesh": {"type": ["string", "integer"]}, "terrain": "@heights", "size": "@measures2",
      "height": {"type": "number"}, "parts": {"type": "array", "items": "@part"}, "variables": "@variables"}},
    "shape": {"type": ["string", "object", "null"],
              "examples": ["mesh", "box", "sphere", "capsule", "hull", "triangles"],
              "minProperties": 1, "additionalProperties": false, "properties": {
      "box": "@measures3", "sphere": "@measure", "capsule": "@measures2", "hull": {"anyOf": ["@numbers", "@mesh"]},
      "triangles": {"anyOf": ["@numbers", "@mesh"]}, "indices": "@indices", "heightField": "@heights",
      "size": "@measures2", "height": {"type": "number"}, "shape": "@shape", "center": "@vec3"}},
    "connections": {"type": "array", "items": {
      "type": "object", "required": ["output", "target", "input"], "additionalProperties": false, "properties": {
        "output": {"type": "string"}, "target": "@reference", "input": "@input", "parameter": {},
        "delay": {"type": "number", "minimum": 0, "description": "Seconds."},
        "times": {"type": "integer", "minimum": -1, "not": {"const": 0}, "description": "-1 for every time."}}}},
    "delivery": {"type": "object", "required": ["target", "input"], "additionalProperties": false, "properties": {
      "target": "@reference", "input": "@input", "parameter": {}, "delay": {"type": "number", "minimum": 0},
      "caller": "@reference", "activator": "@reference"}},
    "override": {"type": "object", "additionalProperties": false, "properties": {
      "position": "@vec3", "rotation": "@rotation", "scale": "@scale", "mesh": "@mesh", "material": "@material",
      "effect": "@effect", "shape": "@shape", "properties": {"type": "object"}, "connections": "@connections",
      "solid": {"type": "boolean"}, "spawns": {"type": "string"}, "awake": {"type": "boolean"},
      "active": {"type": "boolean"}, "parameters": "@parameters", "screenEffects": "@screenEffects"}},
    "anyObject": {"type": "object", "not": {"required": ["class", "prefab"]}, "dependencies": {"overrides": ["prefab"]},
                  "additionalProperties": false, "properties": {
      "class": "@class", "name": {"type": "string"}, "prefab": {"type": "string"},
      "position": "@vec3", "rotation": "@rotation", "scale": "@scale", "mesh": "@mesh", "material": "@material",
      "effect": "@effect", "shape": "@shape", "properties": {"type": "object"}, "connections": "@connections",
      "parameters": "@parameters", "screenEffects": "@screenEffects", "children": {"type": "array", "items": "@object"},
      "overrides": {"type": "object", "additionalProperties": "@override"},
      "solid": {"type": "boolean"}, "spawns": {"type": "string"}, "awake": {"type": "boolean"},
      "active": {"type": "boolean"}, "id": {"type": ["string", "number"]}, "order": {"type": "integer", "minimum": 0},
      "existing": {"type": "boolean"}, "spawned": {"type": "array", "items": "@reference"}}}
  }
})json";

}  // namespace tercet::detail
