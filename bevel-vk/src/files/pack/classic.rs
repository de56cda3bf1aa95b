//! The classic method's data, as glTF attributes.

use bevel_core::classic::{
    Channel, Classic, ClassicBuilder, ClassicOptions, Datum, Format, Preset, Profile,
};
use serde_json::{Value, json};

use super::PackOptions;
use super::column::{Column, Storage};
use super::methods::refused;
use super::table::Table;
use crate::files::Result;
use crate::files::gltf::Component;
use crate::model::Object;
use crate::prepare::{Method, Source};

pub(super) const EXTENSION: &str = "BEVEL_classic";
const TEXCOORD: &str = "TEXCOORD_";

/// Whether [`add`] could have given an attribute this name.
pub(super) fn may_add(name: &str) -> bool {
    name.starts_with('_') || name.starts_with(TEXCOORD)
}

/// Unshares the table's vertices and adds the profile's channels. Returns the extension that lists them.
pub(super) fn add(
    table: &mut Table,
    source: &Source,
    object: usize,
    options: &PackOptions,
) -> Result<Value> {
    let (profile, preset, preset_name) = match options.method {
        Method::Article => (Profile::ARTICLE, Preset::Article, "article"),
        _ => (options.profile, Preset::Mended, "mended"),
    };
    let (analysis, object) = (source.analysis(object), &source.model().objects[object]);
    let strengths = strengths(object);
    let options = ClassicOptions {
        preset,
        strengths: strengths.as_deref(),
        ..ClassicOptions::default()
    };
    let mut classic = Classic::default();
    ClassicBuilder::default()
        .build(&object.mesh(), analysis, &profile, &options, &mut classic)
        .map_err(refused)?;

    table.unshare();
    let mut next_set = None;
    let mut names = Vec::new();
    for (offset, channel) in profile.layout() {
        let name = match channel.name {
            "POSITION" => continue,
            // Other viewers have to go on seeing the mesh's own normals.
            "NORMAL" if channel.components == Datum::Sharp.xyz() => continue,
            "NORMAL" => "_BEVEL_SMOOTH".into(),
            name if name.starts_with(TEXCOORD) => {
                let set = next_set.get_or_insert_with(|| first_free_set(table));
                *set += 1;
                format!("{TEXCOORD}{}", *set - 1)
            }
            name => name.into(),
        };
        let vertices = classic.vertices.chunks_exact(profile.stride());
        let values = vertices.flat_map(|vertex| decode(channel, &vertex[offset..]));
        table.set(&name, None, storage(channel), values.collect());
        names.push(name);
    }
    Ok(json!({"profile": profile.name, "preset": preset_name, "attributes": names}))
}

/// The painted strength of each triangle's sides, if there is any.
fn strengths(object: &Object) -> Option<Vec<[f32; 3]>> {
    let first_corners = object.indices.iter().step_by(3);
    (!object.side_strengths.is_empty()).then(|| {
        first_corners
            .map(|&vertex| object.side_strengths[vertex as usize])
            .collect()
    })
}

/// The set after the mesh's own, and never set 0. glTF allows no gap, so those below it are filled in.
fn first_free_set(table: &mut Table) -> usize {
    let name = |set: usize| format!("{TEXCOORD}{set}");
    if table.get(&name(0)).is_none() {
        table.set(
            &name(0),
            None,
            Storage::floats(2),
            vec![0.0; 2 * table.vertex_count],
        );
    }
    let count = (0..)
        .take_while(|&set| table.get(&name(set)).is_some())
        .count();
    let own = |column: &&mut Column| column.target.is_none() && column.name.starts_with(TEXCOORD);
    for column in table.columns.iter_mut().filter(own) {
        for storage in &mut column.storage {
            storage.get_or_insert(Storage::floats(column.width));
        }
    }
    count
}

fn storage(channel: &Channel) -> Storage {
    let (component, normalized) = match channel.format {
        Format::Float32 => (Component::F32, false),
        Format::Snorm16 => (Component::I16, true),
        Format::Snorm8 => (Component::I8, true),
        Format::Uint16 => (Component::U16, false),
    };
    Storage {
        width: channel.components.len(),
        component,
        normalized,
    }
}

fn decode(channel: &Channel, bytes: &[u8]) -> impl Iterator<Item = f32> {
    let numbers = bytes
        .chunks_exact(channel.format.size())
        .take(channel.components.len());
    numbers.filter_map(|bytes| channel.format.read(bytes))
}
