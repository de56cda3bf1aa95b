//! MTL material libraries, as metallic-roughness materials.

use std::collections::HashMap;

use super::Contents;
use crate::files::error::quoted;
use crate::files::folder::{self, Folder};
use crate::files::text::{Keyword, Scanner, without_bom};
use crate::files::textures::{self, Source};
use crate::files::{LoadOptions, Result, tidy};
use crate::model::{AlphaMode, Image, Material, Model, Texture, Wrap};

/// The materials of all of an OBJ's libraries.
#[derive(Default)]
struct Library {
    materials: HashMap<Vec<u8>, Material>,
    /// Each picture's path as written, and the folder it is relative to.
    pictures: Vec<(String, Folder)>,
    picture_numbers: HashMap<(String, Folder), usize>,
    warnings: Vec<String>,
}

/// Gives a model the materials its faces name. A missing library, or a wrong line in one, is a warning.
pub(super) fn add_materials(
    model: &mut Model,
    contents: &Contents,
    folder: &Folder,
    options: &LoadOptions,
) -> Result<()> {
    let mut library = Library::default();
    let mut complete = true;
    for name in library_names(contents, folder) {
        let read = library.read(name, folder);
        model.warnings.append(&mut library.warnings);
        match read {
            Ok(()) => {}
            Err(cause) if cause.is_refusal() => return Err(cause),
            Err(cause) => {
                complete = false;
                model.warnings.push(format!(
                    "material library {} is left out: {cause}",
                    quoted(name)
                ));
            }
        }
    }

    let plain = tidy::plain_material(!contents.colors.is_empty());
    let undefined = contents.materials[1..]
        .iter()
        .find(|name| !library.materials.contains_key(*name));
    if let Some(name) = undefined.filter(|_| complete && !contents.libraries.is_empty()) {
        model.warnings.push(format!(
            "material {} is in no material library",
            quoted(name)
        ));
    }
    let named = |name: &Vec<u8>| Material {
        name: String::from_utf8_lossy(name).into_owned(),
        double_sided: true,
        ..library.materials.get(name).unwrap_or(&plain).clone()
    };
    model.materials = contents.materials.iter().map(named).collect();
    textures::attach(model, options, |picture| {
        let (path, folder) = &library.pictures[picture];
        (quoted(path), folder.find(path).map(Source::File))
    })?;
    model
        .materials
        .iter_mut()
        .for_each(|material| settle_textures(material, &model.images));
    Ok(())
}

/// An `mtllib` line holds one name with spaces in it, or several names.
fn library_names<'a>(contents: &'a Contents, folder: &Folder) -> Vec<&'a str> {
    let mut lines: Vec<_> = contents
        .libraries
        .iter()
        .map(|line| line.trim_matches('"'))
        .collect();
    let mut seen = std::collections::HashSet::new();
    lines.retain(|line| !line.is_empty() && seen.insert(*line));
    let is_library = |name: &str| name.to_lowercase().ends_with(".mtl");
    let split = |line: &'a str| {
        let several = line.split_whitespace().all(is_library) && folder.find(line).is_err();
        if several {
            line.split_whitespace().collect()
        } else {
            vec![line]
        }
    };
    lines.into_iter().flat_map(split).collect()
}

fn settle_textures(material: &mut Material, images: &[Image]) {
    // Exporters leave Kd at whatever it was before a texture replaced it, often black.
    if material.base_color_texture.is_some() {
        material.base_color[..3].fill(1.0);
    }
    if material.emissive_texture.is_some() && material.emissive == [0.0; 3] {
        material.emissive = [1.0; 3];
    }
    // A bump map is a normal map from some programs and a grey height map from others.
    let is_grey =
        |&[red, green, blue, _]: &[u8; 4]| red.abs_diff(blue) < 8 && green.abs_diff(blue) < 8;
    material
        .normal_texture
        .take_if(|texture| images[texture.image].rgba.as_chunks().0.iter().all(is_grey));
}

impl Library {
    fn read(&mut self, name: &str, folder: &Folder) -> Result<()> {
        let mut first_wrong = None;
        let path = folder.find(name)?;
        let text = without_bom(folder::read(&path)?);
        let folder = folder.beside(&path);
        let mut scanner = Scanner::new(&text);
        let mut drafts: Vec<(&[u8], Draft)> = Vec::new();
        while let Some(word) = scanner.any_word() {
            let keyword = Keyword::new(word);
            if keyword.get() == b"newmtl" {
                drafts.push((scanner.rest_of_line(), Draft::default()));
            } else if let Some((_, draft)) = drafts.last_mut() {
                let set = draft.set(keyword.get(), &mut scanner, |path| {
                    self.picture(path, &folder)
                });
                if let Err(cause) = set {
                    first_wrong.get_or_insert(cause);
                    // Each error counts the lines before it, so start again to keep many errors cheap.
                    scanner = Scanner::new(scanner.rest());
                }
            }
            scanner.next_line();
        }
        let skipped = |cause| {
            format!(
                "material library {}, {cause}; lines like it are skipped",
                quoted(name)
            )
        };
        self.warnings.extend(first_wrong.map(skipped));
        for (name, draft) in drafts {
            self.materials
                .entry(name.to_vec())
                .or_insert_with(|| draft.finish());
        }
        Ok(())
    }

    fn picture(&mut self, path: &str, folder: &Folder) -> usize {
        *self
            .picture_numbers
            .entry((path.to_owned(), folder.clone()))
            .or_insert_with(|| {
                self.pictures.push((path.to_owned(), folder.clone()));
                self.pictures.len() - 1
            })
    }
}

/// A material, and the statements that override one another whatever their order.
#[derive(Default)]
struct Draft {
    material: Material,
    roughness: Option<f32>,
    opacity: Option<f32>,
    transparency: Option<f32>,
    opacity_texture: Option<Texture>,
}

impl Draft {
    fn set(
        &mut self,
        keyword: &[u8],
        scanner: &mut Scanner,
        picture: impl FnMut(&str) -> usize,
    ) -> Result<()> {
        let material = &mut self.material;
        match keyword {
            b"kd" => {
                if let Some(color) = color(scanner)? {
                    material.base_color[..3].copy_from_slice(&color.map(|value| value.min(1.0)));
                }
            }
            b"ke" => material.emissive = color(scanner)?.unwrap_or_default(),
            // The inverse of what Blender's exporter does, so that its materials come back as they were.
            b"ns" => material.roughness = 1.0 - (scanner.number()? / 1000.0).clamp(0.0, 1.0).sqrt(),
            b"pr" => self.roughness = Some(fraction(scanner)?),
            b"pm" => material.metallic = fraction(scanner)?,
            b"d" => self.opacity = Some(fraction(scanner)?),
            b"tr" => self.transparency = Some(fraction(scanner)?),
            b"map_kd" => material.base_color_texture = map(scanner, &mut 1.0, picture),
            b"map_ke" => material.emissive_texture = map(scanner, &mut 1.0, picture),
            b"map_d" => self.opacity_texture = map(scanner, &mut 1.0, picture),
            b"norm" | b"bump" | b"map_bump" => {
                material.normal_texture = map(scanner, &mut material.normal_scale, picture);
            }
            _ => {}
        }
        Ok(())
    }

    fn finish(self) -> Material {
        let mut material = self.material;
        material.roughness = self.roughness.unwrap_or(material.roughness);
        // Some programs write Tr for opacity, and none means to export an invisible material.
        let transparency = self
            .transparency
            .filter(|&value| value < 1.0)
            .unwrap_or(0.0);
        material.base_color[3] = self.opacity.unwrap_or(1.0 - transparency);
        let pictures = self.opacity_texture.zip(material.base_color_texture);
        if material.base_color[3] < 1.0 || pictures.is_some_and(|(a, b)| a.image == b.image) {
            material.alpha_mode = AlphaMode::Blend;
        }
        material
    }
}

fn fraction(scanner: &mut Scanner) -> Result<f32> {
    skip_word(scanner, b"-halo");
    Ok(scanner.number()?.clamp(0.0, 1.0))
}

/// Red, green and blue, or one grey; nothing for a spectrum or a CIE colour.
fn color(scanner: &mut Scanner) -> Result<Option<[f32; 3]>> {
    if skip_word(scanner, b"spectral") || skip_word(scanner, b"xyz") {
        return Ok(None);
    }
    let red = scanner.number()?;
    let [green, blue] = if scanner.has_word() {
        scanner.numbers()?
    } else {
        [red; 2]
    };
    Ok(Some([red, green, blue].map(|value| value.max(0.0))))
}

fn skip_word(scanner: &mut Scanner, word: &[u8]) -> bool {
    let mut ahead = *scanner;
    let found = ahead
        .word()
        .is_some_and(|next| next.eq_ignore_ascii_case(word));
    if found {
        *scanner = ahead;
    }
    found
}

/// A texture statement: options, then a path that may hold spaces.
fn map(
    scanner: &mut Scanner,
    bump_scale: &mut f32,
    mut picture: impl FnMut(&str) -> usize,
) -> Option<Texture> {
    let mut texture = Texture::default();
    let (mut scale, mut offset) = ([1.0; 3], [0.0; 3]);
    loop {
        let mut ahead = *scanner;
        match ahead.word().unwrap_or_default() {
            b"-s" => option_numbers(&mut ahead, &mut scale),
            b"-o" => option_numbers(&mut ahead, &mut offset),
            b"-t" => option_numbers(&mut ahead, &mut [0.0; 3]),
            b"-mm" => option_numbers(&mut ahead, &mut [0.0; 2]),
            b"-bm" => option_numbers(&mut ahead, std::slice::from_mut(bump_scale)),
            b"-clamp" => {
                let clamped = ahead.word() == Some(b"on");
                texture.sampler.wrap = [if clamped { Wrap::Clamp } else { Wrap::Repeat }; 2];
            }
            b"-blendu" | b"-blendv" | b"-boost" | b"-cc" | b"-imfchan" | b"-texres" | b"-type" => {
                _ = ahead.word()
            }
            _ => break,
        }
        *scanner = ahead;
    }
    let path = String::from_utf8_lossy(scanner.rest_of_line());
    let path = path.trim_matches('"');
    // OBJ's v runs upwards, and ours downwards.
    texture.transform.scale = [scale[0], scale[1]];
    texture.transform.offset = [offset[0], 1.0 - scale[1] - offset[1]];
    (!path.is_empty()).then(|| Texture {
        image: picture(path),
        ..texture
    })
}

fn option_numbers(scanner: &mut Scanner, numbers: &mut [f32]) {
    for number in numbers {
        *number = scanner
            .try_number()
            .filter(|value: &f32| value.is_finite())
            .unwrap_or(*number);
    }
}
