//! A document's JSON as if it had never been compressed.

use serde_json::{Map, Value, json};

use super::{COMPRESSION, Document, parse_json};
use crate::files::{Cause, Result};

type Object = Map<String, Value>;

pub(super) fn build(document: &Document) -> Result<Value> {
    let mut json: Object = parse_json(&document.text)?;
    json.shift_remove("buffers");
    for list in ["extensionsUsed", "extensionsRequired"] {
        if let Some(Value::Array(names)) = json.get_mut(list) {
            names.retain(|name| !COMPRESSION.iter().any(|compression| name == compression));
            if names.is_empty() {
                json.shift_remove(list);
            }
        }
    }
    update_views(&mut json, document)?;
    update_accessors(&mut json, document)?;
    update_primitives(&mut json, document)?;
    Ok(json.into())
}

/// The objects in an array, which is first made `length` long.
fn objects<'a>(parent: &'a mut Object, name: &str, length: usize) -> Result<Vec<&'a mut Object>> {
    if length == 0 {
        return Ok(Vec::new());
    }
    let items = parent
        .entry(name)
        .or_insert(json!([]))
        .as_array_mut()
        .and_then(|items| {
            items.resize(length, json!({}));
            items.iter_mut().map(Value::as_object_mut).collect()
        });
    items.ok_or_else(|| Cause::Invalid(format!("{name} is not an array of objects")))
}

/// Whether there was any to remove.
fn remove_compression(object: &mut Object) -> bool {
    let Some(Value::Object(extensions)) = object.get_mut("extensions") else {
        return false;
    };
    let removed = COMPRESSION
        .iter()
        .filter_map(|name| extensions.shift_remove(*name))
        .count();
    if extensions.is_empty() {
        object.shift_remove("extensions");
    }
    removed > 0
}

fn update_views(json: &mut Object, document: &Document) -> Result<()> {
    let views = &document.root.buffer_views;
    for (number, object) in objects(json, "bufferViews", views.len())?
        .into_iter()
        .enumerate()
    {
        remove_compression(object);
        for name in ["buffer", "byteOffset", "byteStride"] {
            object.shift_remove(name);
        }
        object.insert(
            "byteLength".into(),
            document.views.get(super::Int(number))?.len().into(),
        );
        if let Some(stride) = views[number].byte_stride {
            object.insert("byteStride".into(), stride.0.into());
        }
    }
    Ok(())
}

fn update_accessors(json: &mut Object, document: &Document) -> Result<()> {
    let mut objects = objects(json, "accessors", document.root.accessors.len())?;
    for &number in &document.decompressed {
        let (object, accessor) = (&mut *objects[number], &document.root.accessors[number]);
        object.shift_remove("byteOffset");
        object.insert(
            "bufferView".into(),
            accessor.buffer_view.map(|view| view.0).into(),
        );
        object.insert("componentType".into(), accessor.component_type.0.into());
        object.insert("count".into(), accessor.count.0.into());
        object.insert("type".into(), accessor.r#type.clone().into());
        // Draco's quantization moves values, and bounds must be exact.
        if object.contains_key("min") || object.contains_key("max") {
            let (min, max) = super::Accessor::new(document, super::Int(number))?.stored_bounds();
            object.insert("min".into(), min.into());
            object.insert("max".into(), max.into());
        }
    }
    Ok(())
}

fn update_primitives(json: &mut Object, document: &Document) -> Result<()> {
    let meshes = &document.root.meshes;
    for (object, mesh) in objects(json, "meshes", meshes.len())?
        .into_iter()
        .zip(meshes)
    {
        for (object, primitive) in objects(object, "primitives", mesh.primitives.len())?
            .into_iter()
            .zip(&mesh.primitives)
        {
            if remove_compression(object) {
                object.shift_remove("mode");
                object.insert(
                    "indices".into(),
                    primitive.indices.map(|indices| indices.0).into(),
                );
            }
        }
    }
    Ok(())
}
