//! Decoding the pictures that a model's materials use, in parallel.

use std::borrow::Cow;
use std::path::PathBuf;

use image::{ImageDecoder, ImageFormat};
use rayon::prelude::*;

use super::{LoadOptions, Result, folder, limits, picture};
use crate::model::{Image, Model};

/// Where a picture's bytes are.
pub(super) enum Source<'a> {
    File(PathBuf),
    Bytes(&'a [u8]),
    DataUri(&'a str),
}

/// A picture that a file names: what to call it in a warning, and where it was found.
pub(super) type Named<'a> = (String, Result<Source<'a>>);

struct Encoded<'a> {
    bytes: Cow<'a, [u8]>,
    hint: Option<ImageFormat>,
    decoded_bytes: u64,
}

impl<'a> Source<'a> {
    pub fn bytes(&self) -> Result<Cow<'a, [u8]>> {
        Ok(match self {
            Self::File(path) => folder::read(path)?.into(),
            Self::Bytes(bytes) => Cow::Borrowed(*bytes),
            Self::DataUri(uri) => super::gltf::decode_data_uri(uri)?.into(),
        })
    }

    fn open(&self) -> Result<Encoded<'a>> {
        let hint = match self {
            Self::File(path) => ImageFormat::from_path(path).ok(),
            _ => None,
        };
        let bytes = self.bytes()?;
        let (width, height) = picture::open(&bytes, hint)?.dimensions();
        Ok(Encoded {
            bytes,
            hint,
            decoded_bytes: u64::from(width) * u64::from(height) * 4,
        })
    }
}

impl Encoded<'_> {
    fn decode(&self) -> Result<Image> {
        let picture = picture::decode(&self.bytes, self.hint)?.into_rgba8();
        Ok(Image {
            width: picture.width(),
            height: picture.height(),
            rgba: picture.into_raw(),
        })
    }
}

/// Fills `model.images` and renumbers the materials' textures, which until now counted the pictures
/// that `locate` finds. A picture that is missing or damaged is left out, with a warning.
pub(super) fn attach<'a>(
    model: &mut Model,
    options: &LoadOptions,
    locate: impl Fn(usize) -> Named<'a>,
) -> Result<()> {
    let wanted = used_pictures(model);
    let (names, sources): (Vec<_>, Vec<_>) = wanted.iter().map(|&index| locate(index)).unzip();
    let decoded: Vec<Result<Option<Image>>> = if options.textures && !sources.is_empty() {
        decode_all(sources)?
    } else {
        sources
            .into_iter()
            .map(|source| source.map(|_| None))
            .collect()
    };

    let mut renumbered = vec![None; wanted.len()];
    for ((image, name), number) in decoded.into_iter().zip(names).zip(&mut renumbered) {
        match image {
            Ok(Some(image)) => {
                *number = Some(model.images.len());
                model.images.push(image);
            }
            Ok(None) => {}
            Err(cause) if cause.is_refusal() => return Err(cause),
            Err(cause) => model
                .warnings
                .push(format!("texture {name} is left out: {cause}")),
        }
    }
    for slot in model
        .materials
        .iter_mut()
        .flat_map(|material| material.textures_mut())
    {
        *slot = slot.and_then(|mut texture| {
            texture.image = renumbered[wanted.binary_search(&texture.image).ok()?]?;
            Some(texture)
        });
    }
    Ok(())
}

fn used_pictures(model: &Model) -> Vec<usize> {
    let primitives = model.objects.iter().flat_map(|object| &object.primitives);
    let textures = primitives.flat_map(|primitive| model.materials[primitive.material].textures());
    let mut pictures: Vec<_> = textures.flatten().map(|texture| texture.image).collect();
    pictures.sort_unstable();
    pictures.dedup();
    pictures
}

fn decode_all(sources: Vec<Result<Source>>) -> Result<Vec<Result<Option<Image>>>> {
    let mut encoded = Vec::new();
    let mut total = 0;
    for source in sources {
        match source.and_then(|source| source.open()) {
            Err(cause) if cause.is_refusal() => return Err(cause),
            opened => {
                total += opened.as_ref().map_or(0, |picture| picture.decoded_bytes);
                limits::TEXTURE_BYTES.check(total)?;
                encoded.push(opened);
            }
        }
    }
    limits::check_memory(total)?;
    Ok(encoded
        .into_par_iter()
        .with_max_len(1)
        .map(|picture| picture?.decode().map(Some))
        .collect())
}
