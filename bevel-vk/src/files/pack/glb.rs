//! A glTF document under edit, and the GLB file that it becomes.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::io::{self, Write};

use serde_json::{Value, json};

use crate::files::error::invalid;
use crate::files::gltf::Document;
use crate::files::{Cause, Error, Result};

/// The file's header, and those of its two chunks.
const HEADER_BYTES: usize = 12 + 8 + 8;

/// The JSON, and the bytes of each buffer view.
///
/// Nothing is ever renumbered, since an unknown extension may refer to anything by its index.
/// New accessors and views take the places of those that were released.
pub(super) struct Glb<'a> {
    pub json: Value,
    views: Vec<Cow<'a, [u8]>>,
    free_accessors: BTreeSet<usize>,
    free_views: BTreeSet<usize>,
}

/// An array's items; none if it is absent.
pub(super) fn items(array: &Value) -> &[Value] {
    array.as_array().map_or(&[], Vec::as_slice)
}

/// An index, which JSON may spell `2.0`.
pub(super) fn index(value: &Value) -> Option<usize> {
    value.as_f64().map(|number| number as usize)
}

/// An object's members; none if it is absent.
pub(super) fn members(object: &Value) -> impl Iterator<Item = (&String, &Value)> {
    object.as_object().into_iter().flatten()
}

/// Takes a member out of an object.
pub(super) fn remove(object: &mut Value, name: &str) -> Option<Value> {
    object.as_object_mut()?.shift_remove(name)
}

/// Adds to an array, making it if need be. Returns the item's index.
pub(super) fn push(parent: &mut Value, name: &str, item: Value) -> usize {
    if let Some(array) = parent[name].as_array_mut() {
        array.push(item);
        return array.len() - 1;
    }
    parent[name] = json!([item]);
    0
}

/// The accessors of a mesh's primitives.
pub(super) fn mesh_accessors(mesh: &Value) -> impl Iterator<Item = usize> {
    items(&mesh["primitives"]).iter().flat_map(|primitive| {
        let sets = items(&primitive["targets"])
            .iter()
            .chain([&primitive["attributes"]]);
        sets.flat_map(members)
            .map(|(_, accessor)| accessor)
            .chain([&primitive["indices"]])
            .filter_map(index)
    })
}

fn accessor_views(accessor: &Value) -> impl Iterator<Item = usize> {
    let sparse = &accessor["sparse"];
    [accessor, &sparse["indices"], &sparse["values"]]
        .into_iter()
        .filter_map(|user| index(&user["bufferView"]))
}

impl<'a> Glb<'a> {
    pub fn new(json: Value) -> Self {
        Self {
            json,
            views: Vec::new(),
            free_accessors: BTreeSet::new(),
            free_views: BTreeSet::new(),
        }
    }

    /// The document with its pictures embedded. One that is missing keeps its reference.
    pub fn of_document(document: &'a Document) -> Result<Self, Error> {
        let mut glb = Self::new(document.json()?);
        for view in 0..items(&glb.json["bufferViews"]).len() {
            glb.views.push(document.view(view)?.into());
        }
        for image in 0..items(&glb.json["images"]).len() {
            if glb.json["images"][image]["uri"].is_string() {
                match document.image(image) {
                    Ok(bytes) => glb.embed(image, bytes),
                    Err(error) if error.cause.is_refusal() => return Err(error),
                    Err(_) => {}
                }
            }
        }
        Ok(glb)
    }

    /// Stores a picture's encoded bytes.
    pub fn embed(&mut self, image: usize, bytes: Cow<'a, [u8]>) {
        let found = image::guess_format(&bytes)
            .ok()
            .map(|format| format.to_mime_type());
        let found = found.or(bytes.starts_with(b"\xabKTX 20").then_some("image/ktx2"));
        let view = self.add_view(bytes, json!({}));
        let image = &mut self.json["images"][image];
        remove(image, "uri");
        image["bufferView"] = view.into();
        image["mimeType"] = found
            .or(image["mimeType"].as_str())
            .unwrap_or("application/octet-stream")
            .into();
    }

    /// Adds a buffer view with the other `properties` given.
    pub fn add_view(&mut self, bytes: Cow<'a, [u8]>, properties: Value) -> usize {
        let Some(view) = self.free_views.pop_first() else {
            self.views.push(bytes);
            return push(&mut self.json, "bufferViews", properties);
        };
        (self.views[view], self.json["bufferViews"][view]) = (bytes, properties);
        view
    }

    pub fn add_accessor(&mut self, accessor: Value) -> usize {
        let Some(number) = self.free_accessors.pop_first() else {
            return push(&mut self.json, "accessors", accessor);
        };
        self.json["accessors"][number] = accessor;
        number
    }

    /// Adds an extension to an object's JSON, and lists it as used.
    pub fn extend(&mut self, object: &mut Value, name: &str, extension: Value) {
        if !object["extensions"].is_object() {
            object["extensions"] = json!({});
        }
        object["extensions"][name] = extension;
        if !items(&self.json["extensionsUsed"]).contains(&name.into()) {
            push(&mut self.json, "extensionsUsed", name.into());
        }
    }

    /// Frees those of the accessors and views that nothing uses any more, and the data they leave behind.
    pub fn release(&mut self, mut accessors: BTreeSet<usize>, mut views: BTreeSet<usize>) {
        for used in self.used_accessors() {
            accessors.remove(&used);
        }
        accessors.retain(|&number| number < items(&self.json["accessors"]).len());
        for &number in &accessors {
            let stub = json!({"componentType": 5126, "count": 1, "type": "SCALAR"});
            views.extend(accessor_views(&std::mem::replace(
                &mut self.json["accessors"][number],
                stub,
            )));
        }
        let images = items(&self.json["images"])
            .iter()
            .filter_map(|image| index(&image["bufferView"]));
        for used in items(&self.json["accessors"])
            .iter()
            .flat_map(accessor_views)
            .chain(images)
        {
            views.remove(&used);
        }
        views.retain(|&view| view < self.views.len());
        for &view in &views {
            (self.views[view], self.json["bufferViews"][view]) = (vec![0; 4].into(), json!({}));
        }
        self.free_accessors.extend(accessors);
        self.free_views.extend(views);
    }

    fn used_accessors(&self) -> Vec<usize> {
        let list = |name| items(&self.json[name]).iter();
        let samplers = list("animations").flat_map(|animation| items(&animation["samplers"]));
        let instancing =
            list("nodes").map(|node| &node["extensions"]["EXT_mesh_gpu_instancing"]["attributes"]);
        let others = samplers
            .flat_map(|sampler| [&sampler["input"], &sampler["output"]])
            .chain(list("skins").map(|skin| &skin["inverseBindMatrices"]))
            .chain(instancing.flat_map(members).map(|(_, accessor)| accessor));
        list("meshes")
            .flat_map(mesh_accessors)
            .chain(others.filter_map(index))
            .collect()
    }

    /// Lays the views out in one buffer.
    pub fn finish(mut self) -> Result<File<'a>> {
        for (name, free) in [
            ("accessors", &self.free_accessors),
            ("bufferViews", &self.free_views),
        ] {
            if let Some(Value::Array(list)) = self.json.get_mut(name) {
                let kept = (0..list.len()).rfind(|number| !free.contains(number));
                list.truncate(kept.map_or(0, |last| last + 1));
            }
        }
        self.views.truncate(items(&self.json["bufferViews"]).len());
        let mut binary_bytes = 0;
        for (number, bytes) in self.views.iter().enumerate() {
            let view = &mut self.json["bufferViews"][number];
            view["buffer"] = 0.into();
            view["byteOffset"] = binary_bytes.into();
            view["byteLength"] = bytes.len().into();
            binary_bytes += bytes.len().next_multiple_of(4);
        }
        self.json["buffers"] = json!([{"byteLength": binary_bytes}]);
        if let Some(root) = self.json.as_object_mut() {
            // glTF allows no empty list.
            root.retain(|name, value| {
                name == "extras" || !(value.is_null() || *value == json!([]))
            });
        }
        let mut text =
            serde_json::to_vec(&self.json).map_err(|error| Cause::Invalid(error.to_string()))?;
        text.resize(text.len().next_multiple_of(4), b' ');
        let file = File {
            text,
            views: self.views,
            binary_bytes,
        };
        if u32::try_from(file.size()).is_err() {
            invalid!(
                "it would take {} bytes, and a GLB file holds at most 4 GiB",
                file.size()
            );
        }
        Ok(file)
    }
}

/// A GLB that is ready to write.
pub(super) struct File<'a> {
    text: Vec<u8>,
    views: Vec<Cow<'a, [u8]>>,
    binary_bytes: usize,
}

impl File<'_> {
    pub fn size(&self) -> usize {
        HEADER_BYTES + self.text.len() + self.binary_bytes
    }

    pub fn write(&self, writer: &mut impl Write) -> io::Result<()> {
        let word = |number: usize| (number as u32).to_le_bytes();
        writer.write_all(
            [
                *b"glTF",
                word(2),
                word(self.size()),
                word(self.text.len()),
                *b"JSON",
            ]
            .as_flattened(),
        )?;
        writer.write_all(&self.text)?;
        writer.write_all([word(self.binary_bytes), *b"BIN\0"].as_flattened())?;
        for bytes in &self.views {
            writer.write_all(bytes)?;
            writer.write_all(&[0; 3][..bytes.len().next_multiple_of(4) - bytes.len()])?;
        }
        Ok(())
    }
}
