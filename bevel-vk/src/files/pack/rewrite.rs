//! Puts new geometry and extensions into a document's meshes.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::classic;
use super::column::{Encoded, Storage};
use super::glb::{Glb, index, items, members, mesh_accessors, push, remove};
use super::table::Table;
use crate::files::gltf::FIELD_EXTENSION;
use crate::files::tidy;

/// The primitive extensions that are known not to depend on the vertices or their order.
const INDIFFERENT: [&str; 1] = ["KHR_materials_variants"];

/// A primitive's accessors: its indices, then each attribute's name and morph target.
struct Primitive {
    indices: Option<Encoded>,
    attributes: Vec<(String, Option<usize>, Encoded)>,
}

/// What replaces a primitive.
enum Change {
    Keep,
    Drop,
    Replace(Primitive),
}

/// A mesh's new primitives.
pub(super) struct Geometry(Vec<Change>);

impl Geometry {
    /// Primitives that had no triangles `before` stay as they are, and those that lost them go.
    pub fn new(table: &Table, before: &[bool]) -> Self {
        let change = |(primitive, &had_triangles): (usize, &bool)| {
            let range = &table.primitives[primitive];
            let mut indices = table.corners[range.start as usize..range.end as usize].to_vec();
            if indices.is_empty() {
                return if had_triangles {
                    Change::Drop
                } else {
                    Change::Keep
                };
            }
            let vertices = tidy::compact(&mut indices);
            let attributes = table.columns.iter().filter_map(|column| {
                let stored = column.storage[primitive]?;
                // The bounds of positions are written as floats.
                let storage = if column.name == "POSITION" {
                    Storage::floats(stored.width)
                } else {
                    stored
                };
                Some((
                    column.name.clone(),
                    column.target,
                    column.encode(storage, &vertices),
                ))
            });
            let in_order = indices.iter().copied().eq(0..indices.len() as u32);
            let indices = (!in_order).then(|| Encoded::indices(&indices, vertices.len()));
            Change::Replace(Primitive {
                indices,
                attributes: attributes.collect(),
            })
        };
        Self(before.iter().enumerate().map(change).collect())
    }

    /// Takes the old accessors out of the primitives that change.
    fn vacate(&self, mesh: &mut Value, warnings: &mut Vec<String>) {
        for (number, _) in self
            .0
            .iter()
            .enumerate()
            .filter(|(_, change)| !matches!(change, Change::Keep))
        {
            let primitive = &mut mesh["primitives"][number];
            remove(primitive, "indices");
            remove(primitive, "mode");
            primitive["attributes"] = json!({});
            if let Some(Value::Array(targets)) = primitive.get_mut("targets") {
                targets.fill(json!({}));
            }
            for (name, _) in members(&primitive["extensions"])
                .filter(|(name, _)| !INDIFFERENT.contains(&name.as_str()))
            {
                let warning = format!(
                    "the extension {name:?} is kept as it is, but its mesh has new vertices"
                );
                if !warnings.contains(&warning) {
                    warnings.push(warning);
                }
            }
        }
    }

    fn write(self, mesh: &mut Value, glb: &mut Glb) {
        let before = remove(mesh, "primitives").unwrap_or_default();
        for (mut json, change) in items(&before).iter().cloned().zip(self.0) {
            match change {
                Change::Keep => {}
                Change::Drop => continue,
                Change::Replace(primitive) => primitive.write(&mut json, glb),
            }
            push(mesh, "primitives", json);
        }
    }
}

impl Primitive {
    fn write(self, json: &mut Value, glb: &mut Glb) {
        if let Some(indices) = self.indices {
            json["indices"] = indices.add_to(glb);
        }
        for (name, target, encoded) in self.attributes {
            let set = match target {
                None => Some(&mut json["attributes"]),
                Some(target) => json
                    .get_mut("targets")
                    .and_then(|targets| targets.get_mut(target)),
            };
            if let Some(set) = set {
                set[name] = encoded.add_to(glb);
            }
        }
    }
}

/// One mesh of the output, made from a mesh of the input for some of its nodes.
#[derive(Default)]
pub(super) struct Version {
    pub nodes: Vec<usize>,
    /// Without any, it has that of the mesh's first version.
    pub geometry: Option<Geometry>,
    pub field: Option<Vec<u32>>,
    pub extension: Option<(&'static str, Value)>,
}

/// Removes what an earlier pack added.
pub(super) fn strip(glb: &mut Glb) {
    let (mut accessors, mut views) = (BTreeSet::new(), BTreeSet::new());
    for number in 0..items(&glb.json["meshes"]).len() {
        let mesh = &mut glb.json["meshes"][number];
        let Some(extensions) = mesh.get_mut("extensions") else {
            continue;
        };
        let [field, classic] =
            [FIELD_EXTENSION, classic::EXTENSION].map(|name| remove(extensions, name));
        if *extensions == json!({}) {
            remove(mesh, "extensions");
        }
        views.extend(field.and_then(|field| index(&field["bufferView"])));
        let names = classic
            .as_ref()
            .map_or(&[][..], |classic| items(&classic["attributes"]));
        let primitives = mesh.get_mut("primitives").and_then(Value::as_array_mut);
        for primitive in primitives.into_iter().flatten() {
            let added = names
                .iter()
                .filter_map(Value::as_str)
                .filter(|name| classic::may_add(name));
            accessors.extend(
                added.filter_map(|name| index(&remove(&mut primitive["attributes"], name)?)),
            );
        }
    }
    if let Some(Value::Array(used)) = glb.json.get_mut("extensionsUsed") {
        used.retain(|name| name != FIELD_EXTENSION && name != classic::EXTENSION);
    }
    glb.release(accessors, views);
}

/// Writes each mesh's versions. The first takes the mesh's place, and the others are added.
pub(super) fn rewrite(glb: &mut Glb, meshes: Vec<Vec<Version>>, warnings: &mut Vec<String>) {
    let mut replaced = BTreeSet::new();
    for (number, versions) in meshes.iter().enumerate() {
        if let Some(geometry) = versions
            .first()
            .and_then(|version| version.geometry.as_ref())
        {
            replaced.extend(mesh_accessors(&glb.json["meshes"][number]));
            geometry.vacate(&mut glb.json["meshes"][number], warnings);
        }
    }
    glb.release(replaced, BTreeSet::new());
    for (number, versions) in meshes.into_iter().enumerate() {
        let vacated = glb.json["meshes"][number].clone();
        for (copy, version) in versions.into_iter().enumerate() {
            let mut mesh = glb.json["meshes"][number].clone();
            if let Some(geometry) = version.geometry {
                mesh = vacated.clone();
                geometry.write(&mut mesh, glb);
            }
            if let Some((name, mut extension)) = version.extension {
                if let Some(words) = version.field {
                    let bytes: Vec<u8> = words.iter().flat_map(|word| word.to_le_bytes()).collect();
                    extension["bufferView"] = glb.add_view(bytes.into(), json!({})).into();
                }
                glb.extend(&mut mesh, name, extension);
            }
            if copy == 0 {
                glb.json["meshes"][number] = mesh;
            } else {
                let added = push(&mut glb.json, "meshes", mesh);
                for node in version.nodes {
                    if let Some(used) = glb.json["nodes"][node].get_mut("mesh") {
                        *used = added.into();
                    }
                }
            }
        }
    }
}
