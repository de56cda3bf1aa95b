//! Model files and pictures. But for `samples`, every test writes its own files.
#![cfg(feature = "files")]

mod builder;
mod damage;
mod gltf_geometry;
mod gltf_materials;
mod gltf_scenes;
mod gltf_wrong;
mod large;
mod obj;
mod obj_materials;
mod pack;
mod pictures;
mod ply;
mod polygons;
mod promises;
mod references;
mod samples;
mod stl;
mod support;
