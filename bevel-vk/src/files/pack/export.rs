//! The document for a model that did not come from glTF: all but the meshes' accessors.

use glam::Mat4;
use serde_json::{Value, json};

use super::glb::{Glb, push};
use super::material;
use crate::files::{Cause, Result, encode_png};
use crate::model::{Model, Pose};

/// Node `i` draws instance `i`. Objects without triangles have no mesh.
pub(super) fn skeleton(model: &Model) -> Result<Glb<'static>> {
    let generator = concat!("bevel ", env!("CARGO_PKG_VERSION"));
    let nodes: Vec<_> = (0..model.instances.len()).collect();
    let mut glb = Glb::new(
        json!({"asset": {"version": "2.0", "generator": generator}, "scene": 0, "scenes": [{"nodes": nodes}]}),
    );
    let mut materials = vec![None; model.materials.len()];
    let mut meshes = vec![None; model.objects.len()];
    for (object, mesh) in model
        .objects
        .iter()
        .zip(&mut meshes)
        .filter(|(object, _)| object.triangle_count() > 0)
    {
        let primitives = object.primitives.iter().map(|primitive| {
            let add = || material::add(&mut glb, &model.materials[primitive.material]);
            json!({"attributes": {}, "material": *materials[primitive.material].get_or_insert_with(add)})
        });
        let json = named(
            &object.name,
            json!({"primitives": primitives.collect::<Vec<_>>()}),
        );
        *mesh = Some(push(&mut glb.json, "meshes", json));
    }
    for (instance, matrix) in model.instances.iter().zip(Pose::rest(model).instances) {
        let mut node = named(
            &model.objects[instance.object].name,
            json!({"mesh": meshes[instance.object]}),
        );
        if matrix != Mat4::IDENTITY {
            node["matrix"] = json!(matrix.to_cols_array());
        }
        push(&mut glb.json, "nodes", node);
    }
    for image in &model.images {
        let mut png = Vec::new();
        encode_png(&mut png, [image.width, image.height], &image.rgba).map_err(Cause::Write)?;
        let number = push(&mut glb.json, "images", json!({}));
        glb.embed(number, png.into());
    }
    Ok(glb)
}

pub(super) fn named(name: &str, mut json: Value) -> Value {
    if !name.is_empty() {
        json["name"] = name.into();
    }
    json
}
