//! STL, binary and text. Facet normals are ignored: they only repeat the winding, often wrongly.

use super::error::invalid;
use super::polygon::Triangulator;
use super::text::{Keyword, Scanner, without_bom};
use super::{Result, limits, tidy};
use crate::model::{Model, Object};

const HEADER_BYTES: usize = 84;
const FACET_BYTES: usize = 50;

pub(super) fn read(bytes: Vec<u8>) -> Result<Model> {
    let positions = if is_text(&bytes) {
        read_text(&without_bom(bytes))?
    } else {
        read_binary(&bytes)?
    };
    let indices = (0..positions.len() as u32).collect();
    Ok(Model::from_objects(
        vec![Object::new(positions, indices, 0)],
        vec![tidy::plain_material(false)],
    ))
}

/// Many binary files also begin with "solid". But their triangle count ends in a control character,
/// for any count within the limit, and text has none there.
fn is_text(bytes: &[u8]) -> bool {
    let start = without_bom(bytes[..bytes.len().min(4 * (HEADER_BYTES + FACET_BYTES))].to_vec());
    !start
        .iter()
        .take(HEADER_BYTES + FACET_BYTES)
        .any(|&byte| byte < b'\t')
}

/// Checks what the start of a file of `size` bytes declares.
pub(super) fn check_start(start: &[u8], size: u64) -> Result<()> {
    if !is_text(start) {
        declared_triangles(start, size)?;
    }
    Ok(())
}

fn declared_triangles(start: &[u8], size: u64) -> Result<usize> {
    let Some(&[.., a, b, c, d]) = start.first_chunk::<HEADER_BYTES>() else {
        invalid!("the file is cut short: a binary STL's header alone has {HEADER_BYTES} bytes");
    };
    let declared = u32::from_le_bytes([a, b, c, d]);
    let held = (size - HEADER_BYTES as u64) / FACET_BYTES as u64;
    if held < declared.into() {
        invalid!(
            "the header declares {declared} triangles, but the file is cut short after {held}"
        );
    }
    limits::TRIANGLES.check(declared)?;
    Ok(declared as usize)
}

fn read_binary(bytes: &[u8]) -> Result<Vec<[f32; 3]>> {
    let declared = declared_triangles(bytes, bytes.len() as u64)?;
    let (facets, _) = bytes[HEADER_BYTES..].as_chunks::<FACET_BYTES>();
    let held = facets.len();
    let (facets, padding) = facets.split_at(declared);
    if padding.as_flattened().iter().any(|&byte| byte > b' ') {
        invalid!("the header declares {declared} triangles, but the file holds {held}");
    }

    let mut positions = Vec::with_capacity(3 * declared);
    for (number, facet) in facets.iter().enumerate() {
        let corners: [[u8; 4]; 9] = bytemuck::pod_read_unaligned(&facet[12..48]);
        let corners = corners.map(f32::from_le_bytes);
        if !corners
            .iter()
            .fold(true, |finite, value| finite & value.is_finite())
        {
            invalid!(
                "triangle {} has a coordinate that is not a finite number",
                number + 1
            );
        }
        positions.extend_from_slice(corners.as_chunks().0);
    }
    Ok(positions)
}

fn read_text(text: &[u8]) -> Result<Vec<[f32; 3]>> {
    let mut scanner = Scanner::new(text);
    let mut triangulator = Triangulator::default();
    let (mut positions, mut corners) = (Vec::new(), Vec::new());
    let mut ended = true;
    while let Some(word) = scanner.any_word() {
        let keyword = Keyword::new(word);
        ended = keyword.get() == b"endsolid";
        match keyword.get() {
            b"solid" | b"endsolid" | b"color" => scanner.next_line(),
            b"facet" => {
                read_facet(&mut scanner, &mut corners)?;
                let triangles = triangulator.cut(corners.len(), |corner| corners[corner]);
                positions.extend(triangles.iter().map(|&corner| corners[corner as usize]));
                limits::TRIANGLES.check(positions.len() / 3)?;
            }
            _ => {
                return Err(scanner.wrong_word(word, "is not solid, facet or endsolid"));
            }
        }
    }
    if !ended {
        return Err(scanner.missing("\"endsolid\""));
    }
    Ok(positions)
}

fn read_facet(scanner: &mut Scanner, corners: &mut Vec<[f32; 3]>) -> Result<()> {
    // The normal is skipped unread, so it may be absent or not a number.
    while scanner
        .word()
        .is_some_and(|word| !word.eq_ignore_ascii_case(b"outer"))
    {}
    corners.clear();
    loop {
        let word = scanner
            .any_word()
            .ok_or_else(|| scanner.missing("\"endfacet\""))?;
        match Keyword::new(word).get() {
            b"vertex" => corners.push(scanner.numbers()?),
            b"outer" | b"loop" | b"endloop" => {}
            b"endfacet" if corners.len() < 3 => {
                return Err(scanner.error(format!("a facet has only {} vertices", corners.len())));
            }
            b"endfacet" => return limits::POLYGON_CORNERS.check(corners.len()),
            _ => {
                return Err(scanner.wrong_word(word, "is not vertex, endloop or endfacet"));
            }
        }
    }
}
