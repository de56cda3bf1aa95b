//! Materials, their textures, and the bevel settings in their extras.

use serde_json::Value;

use super::schema::{self, Int, Root, TextureInfo, check_finite};
use crate::files::error::{invalid, quoted};
use crate::files::{Cause, Result};
use crate::model::{
    AlphaMode, BevelMaterial, Filter, Material, Model, Sampler, Texture, TextureTransform,
    WornPaint, Wrap,
};

/// Adds the file's materials and then glTF's default one. Textures count the file's images.
pub(super) fn add_materials(model: &mut Model, root: &Root) -> Result<()> {
    for (number, json) in root
        .materials
        .iter()
        .chain([&schema::Material::default()])
        .enumerate()
    {
        let mut reader = Reader {
            root,
            warnings: Vec::new(),
        };
        let material = reader
            .material(json)
            .map_err(|cause| cause.within(format_args!("material {number}")))?;
        model.materials.push(material);
        model.warnings.extend(
            reader
                .warnings
                .iter()
                .map(|warning| format!("material {number}: {warning}")),
        );
    }
    Ok(())
}

struct Reader<'a> {
    root: &'a Root,
    warnings: Vec<String>,
}

fn fraction(value: Option<f32>) -> f32 {
    value.unwrap_or(1.0).clamp(0.0, 1.0)
}

/// The older specular-glossiness model, as the nearest non-metal.
fn from_glossiness(glossy: &schema::SpecularGlossiness) -> schema::MetallicRoughness {
    /// A full factor usually stands for a texture, which is not read; a mirror would be a poor guess.
    const LEAST_ROUGHNESS: f32 = 0.3;
    schema::MetallicRoughness {
        base_color_factor: glossy.diffuse_factor,
        base_color_texture: glossy.diffuse_texture.clone(),
        metallic_factor: Some(0.0),
        roughness_factor: Some((1.0 - fraction(glossy.glossiness_factor)).max(LEAST_ROUGHNESS)),
        metallic_roughness_texture: None,
    }
}

impl Reader<'_> {
    fn material(&mut self, json: &schema::Material) -> Result<Material> {
        let converted = json.extensions.glossy.as_ref().map(from_glossiness);
        let pbr = converted.as_ref().unwrap_or(&json.pbr_metallic_roughness);
        let strength = json
            .extensions
            .emissive
            .as_ref()
            .and_then(|emissive| emissive.emissive_strength);
        let emissive = json
            .emissive_factor
            .map(|value| value * strength.unwrap_or(1.0));
        let normal_scale = json
            .normal_texture
            .as_ref()
            .and_then(|info| info.scale)
            .unwrap_or(1.0);
        let cutoff = json.alpha_cutoff.unwrap_or(0.5);
        check_finite(&emissive).and(check_finite(&[normal_scale, cutoff]))?;
        Ok(Material {
            name: json.name.clone().unwrap_or_default(),
            base_color: pbr
                .base_color_factor
                .unwrap_or([1.0; 4])
                .map(|value| fraction(Some(value))),
            base_color_texture: self.texture(&pbr.base_color_texture)?,
            metallic: fraction(pbr.metallic_factor),
            roughness: fraction(pbr.roughness_factor),
            metallic_roughness_texture: self.texture(&pbr.metallic_roughness_texture)?,
            normal_texture: self.texture(&json.normal_texture)?,
            normal_scale,
            occlusion_texture: self.texture(&json.occlusion_texture)?,
            occlusion_strength: fraction(
                json.occlusion_texture
                    .as_ref()
                    .and_then(|info| info.strength),
            ),
            emissive: emissive.map(|value| value.max(0.0)),
            emissive_texture: self.texture(&json.emissive_texture)?,
            alpha_mode: match json.alpha_mode.as_deref().unwrap_or("OPAQUE") {
                "OPAQUE" => AlphaMode::Opaque,
                "MASK" => AlphaMode::Mask(cutoff),
                "BLEND" => AlphaMode::Blend,
                other => invalid!("{} is not an alpha mode", quoted(other)),
            },
            double_sided: json.double_sided,
            unlit: json.extensions.unlit.is_some(),
            bevel: self.bevel(&json.extras)?,
        })
    }

    fn texture(&mut self, info: &Option<TextureInfo>) -> Result<Option<Texture>> {
        let Some(info) = info else {
            return Ok(None);
        };
        let texture = info.index.of(&self.root.textures, "texture")?;
        let Some(image) = texture.extensions.webp.source.or(texture.source) else {
            self.warnings.push(format!(
                "texture {} is left out: it has no PNG, JPEG or WebP image",
                info.index.0
            ));
            return Ok(None);
        };
        image.of(&self.root.images, "image")?;
        let json = &info.extensions.transform;
        let Int(uv_set) = json.tex_coord.unwrap_or(info.tex_coord);
        if uv_set > 1 {
            self.warnings.push(format!(
                "texture {} is left out: only UV sets 0 and 1 are read",
                info.index.0
            ));
            return Ok(None);
        }
        let transform = TextureTransform {
            offset: json.offset,
            rotation: json.rotation,
            scale: json.scale.unwrap_or([1.0; 2]),
        };
        check_finite(transform.rows().as_flattened())?;
        let json = texture
            .sampler
            .map(|index| index.of(&self.root.samplers, "sampler"))
            .transpose()?;
        Ok(Some(Texture {
            image: image.0,
            uv_set,
            sampler: json.map(sampler).unwrap_or_default(),
            transform,
        }))
    }

    /// The keys are flat, so that a modelling program's custom properties can hold them.
    fn bevel(&mut self, extras: &Value) -> Result<BevelMaterial> {
        let mut bevel = BevelMaterial::default();
        let unworn = WornPaint {
            wear: 0.0,
            dirt: 0.0,
            ..WornPaint::default()
        };
        let mut paint = unworn;
        for (key, value) in extras.as_object().into_iter().flatten() {
            let wrong = |expected| {
                Cause::Invalid(format!(
                    "{key} must be {expected}, not {}",
                    quoted(value.to_string())
                ))
            };
            let fraction = || as_fraction(value).ok_or_else(|| wrong("a number from 0 to 1"));
            let switch = || {
                value
                    .as_bool()
                    .or(as_fraction(value).map(|on| on > 0.0))
                    .ok_or_else(|| wrong("true or false"))
            };
            let color =
                || as_array(value, as_fraction).ok_or_else(|| wrong("three numbers from 0 to 1"));
            match key.as_str() {
                "bevelRadiusScale" => bevel.radius_scale = fraction()?,
                "bevelColoredEdges" => bevel.colored_edges = switch()?,
                "bevelSmoothnessFromAlpha" => bevel.smoothness_from_alpha = switch()?,
                "bevelAtlas" => {
                    bevel.atlas = Some(
                        as_array(value, as_tile_count).ok_or_else(|| wrong("[columns, rows]"))?,
                    )
                }
                "bevelWear" => paint.wear = fraction()?,
                "bevelDirt" => paint.dirt = fraction()?,
                "bevelMetalColor" => paint.metal_color = color()?,
                "bevelDirtColor" => paint.dirt_color = color()?,
                _ if key.starts_with("bevel") => self
                    .warnings
                    .push(format!("{} is not a bevel setting", quoted(key))),
                _ => {}
            }
        }
        bevel.worn_paint = (paint.wear > 0.0 || paint.dirt > 0.0).then_some(paint);
        Ok(bevel)
    }
}

fn as_fraction(value: &Value) -> Option<f32> {
    value
        .as_f64()
        .filter(|value| (0.0..=1.0).contains(value))
        .map(|value| value as f32)
}

fn as_tile_count(value: &Value) -> Option<u32> {
    value
        .as_f64()
        .filter(|count| (1.0..=4096.0).contains(count) && count.fract() == 0.0)
        .map(|count| count as u32)
}

/// The first `N` items, so that a colour may carry an alpha.
fn as_array<T, const N: usize>(
    value: &Value,
    item: impl Fn(&Value) -> Option<T>,
) -> Option<[T; N]> {
    value
        .as_array()?
        .iter()
        .take(N)
        .map(item)
        .collect::<Option<Vec<_>>>()?
        .try_into()
        .ok()
}

/// The codes are OpenGL's.
fn sampler(json: &schema::Sampler) -> Sampler {
    let code = |code: Option<Int>| code.map_or(0, |code| code.0);
    let filter = |nearest: bool| {
        if nearest {
            Filter::Nearest
        } else {
            Filter::Linear
        }
    };
    let wrap = |mode| match code(mode) {
        33071 => Wrap::Clamp,
        33648 => Wrap::Mirror,
        _ => Wrap::Repeat,
    };
    let minify = code(json.min_filter);
    Sampler {
        magnify: filter(code(json.mag_filter) == 9728),
        minify: filter(matches!(minify, 9728 | 9984 | 9986)),
        mipmap: (!matches!(minify, 9728 | 9729)).then(|| filter(matches!(minify, 9984 | 9985))),
        wrap: [json.wrap_s, json.wrap_t].map(wrap),
    }
}
