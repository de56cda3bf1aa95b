//! PLY, in its three encodings. The whole file is one object.

mod header;
mod rows;
mod values;

use super::error::{invalid, quoted};
use super::folder::Folder;
use super::polygon::Triangulator;
use super::text::{Scanner, without_bom};
use super::textures::{self, Source};
use super::{LoadOptions, Result, limits, tidy};
use crate::model::{Model, Object, Texture};
use header::{Encoding, Header};
use rows::{RESTART, Rows};
use values::{Binary, Values};

#[derive(Default)]
struct Elements {
    vertices: Rows,
    faces: Rows,
    strips: Rows,
}

pub(super) fn read(bytes: Vec<u8>, folder: &Folder, options: &LoadOptions) -> Result<Model> {
    let (header, elements) = read_elements(&without_bom(bytes))?;
    let object = build(elements)?;
    let textured = header.textures.len() == 1 && !object.uvs[0].is_empty();
    let mut material = tidy::plain_material(textured || !object.colors.is_empty());
    let mut warnings = Vec::new();
    match header.textures.len() {
        1 if textured => material.base_color_texture = Some(Texture::new(0)),
        0 | 1 => {}
        _ => warnings.push("textures are left out: a PLY may use only one".into()),
    }

    let mut model = Model {
        warnings,
        ..Model::from_objects(vec![object], vec![material])
    };
    textures::attach(&mut model, options, |picture| {
        let path = &header.textures[picture];
        (quoted(path), folder.find(path).map(Source::File))
    })?;
    if !model.images.is_empty() {
        model.materials[0].base_color = [1.0; 4];
    }
    Ok(model)
}

/// Checks what the start of a file declares.
pub(super) fn check_start(start: Vec<u8>) -> Result<()> {
    check_counts(&header::read(&mut Scanner::new(&without_bom(start)))?)
}

fn check_counts(header: &Header) -> Result<()> {
    (header.named("face")).try_for_each(|faces| limits::TRIANGLES.check(faces.count))
}

fn read_elements(bytes: &[u8]) -> Result<(Header, Elements)> {
    let mut scanner = Scanner::new(bytes);
    let header = header::read(&mut scanner)?;
    let elements = match header.encoding {
        Encoding::LittleEndian => read_data(&header, Binary::<false>(scanner.rest())),
        Encoding::BigEndian => read_data(&header, Binary::<true>(scanner.rest())),
        Encoding::Text => {
            scanner.find_word();
            read_data(&header, scanner)
        }
    }?;
    Ok((header, elements))
}

fn read_data(header: &Header, mut values: impl Values) -> Result<Elements> {
    let vertices = header.named("vertex").next_back();
    let vertex_count = vertices.map_or(0, |element| element.count);
    check_counts(header)?;

    let mut elements = Elements::default();
    for element in &header.elements {
        let rows = rows::read(element, &mut values, vertex_count)?;
        match element.name.as_str() {
            "vertex" if rows.positions.len() != element.count => {
                invalid!("vertices need the properties x, y and z")
            }
            "face" if rows.ends.len() != element.count => {
                invalid!("faces need one list named vertex_indices")
            }
            "vertex" => elements.vertices = rows,
            "face" => elements.faces = rows,
            "tristrips" => elements.strips = rows,
            _ => {}
        }
    }
    values.finish()?;
    Ok(elements)
}

fn build(
    Elements {
        vertices,
        faces,
        strips,
    }: Elements,
) -> Result<Object> {
    if faces.corners.contains(&RESTART) {
        invalid!("a face's vertex index -1 is out of range");
    }
    let has_corner_uvs =
        !faces.corner_uvs.is_empty() && faces.corner_uvs.len() == 2 * faces.corners.len();
    let has_face_colors = !faces.colors.is_empty() && vertices.colors.is_empty();
    let cut = cut_faces(&faces, &vertices.positions)?;
    let mut indices: Vec<u32> = cut
        .iter()
        .map(|&corner| faces.corners[corner as usize])
        .collect();
    for strip in lists(&strips).flat_map(|(_, list)| list.split(|&index| index == RESTART)) {
        indices.extend(super::polygon::strip(strip));
    }
    limits::TRIANGLES.check(indices.len() / 3)?;

    let Rows {
        positions,
        normals,
        uvs,
        colors,
        ..
    } = vertices;
    let mut object = Object {
        normals,
        uvs: [uvs, Vec::new()],
        colors,
        ..Object::new(positions, indices, 0)
    };
    let mut indices = std::mem::take(&mut object.indices);
    if (has_corner_uvs || has_face_colors) && strips.corners.is_empty() {
        // What belongs to a face cannot be stored on vertices that faces share.
        object = object.remapped(&indices, (0..indices.len() as u32).collect());
        if has_corner_uvs {
            let uvs = cut
                .iter()
                .map(|&corner| faces.corner_uvs.as_chunks().0[corner as usize]);
            object.uvs[0] = uvs.map(|[u, v]: [f32; 2]| [u, 1.0 - v]).collect();
        }
        if has_face_colors {
            let face = |corner: &u32| faces.ends.partition_point(|end| end <= corner);
            object.colors = cut
                .iter()
                .map(|corner| faces.colors[face(corner)])
                .collect();
        }
        return Ok(object);
    }
    let used = tidy::compact(&mut indices);
    Ok(if used.len() == object.positions.len() {
        Object { indices, ..object }
    } else {
        object.remapped(&used, indices)
    })
}

/// Each row's vertex indices, and where they start among all rows'.
fn lists(rows: &Rows) -> impl Iterator<Item = (u32, &[u32])> {
    rows.ends.iter().scan(0, |next, &end| {
        let start = std::mem::replace(next, end);
        Some((start, &rows.corners[start as usize..end as usize]))
    })
}

/// The faces' triangles, as places in `faces.corners`.
fn cut_faces(faces: &Rows, positions: &[[f32; 3]]) -> Result<Vec<u32>> {
    let mut triangulator = Triangulator::default();
    let mut cut = Vec::with_capacity(faces.corners.len());
    for (start, corners) in lists(faces) {
        limits::POLYGON_CORNERS.check(corners.len())?;
        let triangles =
            triangulator.cut(corners.len(), |corner| positions[corners[corner] as usize]);
        cut.extend(triangles.iter().map(|corner| start + corner));
    }
    Ok(cut)
}
