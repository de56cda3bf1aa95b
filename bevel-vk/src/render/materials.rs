//! A model's materials and textures on the GPU.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::iter::once;
use std::sync::Arc;

use ash::vk;

use super::shader_data::{MATERIAL_SET, MaterialData};
use super::variant::Alpha;
use crate::gpu::{
    Buffer, DescriptorSets, Error, Gpu, Image, ImageDesc, Region, Resource, Result, Sampler, Shape,
    Uploader,
};
use crate::model::{self, AlphaMode, BevelMaterial, Filter, Material, Model, Texture, Wrap};

/// Which of [`Material::textures`] hold colours, and so are sRGB.
const IS_COLOR: [bool; 5] = [true, false, false, false, true];

/// A model's materials and textures on the GPU. Every method's geometry can share them.
pub struct Materials {
    pub(super) gpu: Arc<Gpu>,
    pub(super) traits: Vec<Traits>,
    pub(super) sets: DescriptorSets,
    _factors: Buffer,
    textures: Textures,
}

/// What a material asks of a pipeline.
#[derive(Clone, Copy)]
pub(super) struct Traits {
    pub alpha: Alpha,
    pub double_sided: bool,
    pub textured: bool,
    pub effects: bool,
}

impl Materials {
    /// Uploads the materials, and the images they use with their mip levels. Any thread may do this.
    pub fn upload(gpu: &Arc<Gpu>, model: &Model) -> Result<Self> {
        Self::build(gpu, &model.images, &model.materials, &Textures::default())
    }

    /// Other materials for the `model` these came from. Images already on the GPU are shared.
    pub fn with_parameters(&self, model: &Model, materials: &[Material]) -> Result<Self> {
        Self::build(&self.gpu, &model.images, materials, &self.textures)
    }

    fn build(
        gpu: &Arc<Gpu>,
        images: &[model::Image],
        materials: &[Material],
        earlier: &Textures,
    ) -> Result<Self> {
        let mut uploader = Uploader::new(gpu)?;
        let data: Vec<_> = materials.iter().map(factors).collect();
        let usage = vk::BufferUsageFlags::UNIFORM_BUFFER;
        let (buffer, _) = uploader.buffer("materials", usage, [bytemuck::cast_slice(&data)])?;
        let mut sets = DescriptorSets::new(gpu, MATERIAL_SET, data.len())?;
        let mut textures = Textures::default();
        for (index, material) in materials.iter().enumerate() {
            let keys = texture_keys(material);
            for (image, sampler) in keys {
                if let Entry::Vacant(entry) = textures.samplers.entry(sampler) {
                    entry.insert(Sampler::new(gpu, "texture", sampler_info(sampler))?);
                }
                if let Entry::Vacant(entry) = textures.images.entry(image) {
                    entry.insert(match earlier.images.get(&image) {
                        Some(shared) => shared.clone(),
                        None => Arc::new(upload_image(&mut uploader, images, image)?),
                    });
                }
            }
            let [start, end] = [index, index + 1].map(|at| (at * size_of::<MaterialData>()) as u64);
            let bound = keys.map(|key| textures.resource(key));
            sets.write(
                index,
                once(Resource::Buffer(&buffer, start..end)).chain(bound),
            );
        }
        uploader.finish()?;
        Ok(Self {
            gpu: gpu.clone(),
            traits: materials.iter().map(traits).collect(),
            sets,
            _factors: buffer,
            textures,
        })
    }
}

fn traits(material: &Material) -> Traits {
    Traits {
        alpha: match material.alpha_mode {
            _ if material.bevel.smoothness_from_alpha => Alpha::Opaque,
            AlphaMode::Opaque => Alpha::Opaque,
            AlphaMode::Mask(_) => Alpha::Mask,
            AlphaMode::Blend => Alpha::Blend,
        },
        double_sided: material.double_sided,
        textured: material.textures().iter().any(Option::is_some),
        effects: material.bevel != BevelMaterial::default(),
    }
}

fn factors(material: &Material) -> MaterialData {
    let bevel = material.bevel;
    let worn = bevel.worn_paint.unwrap_or_default();
    let switches = [
        material.unlit,
        bevel.colored_edges,
        bevel.smoothness_from_alpha,
        bevel.worn_paint.is_some(),
    ];
    let flags = material
        .textures()
        .map(|texture| texture.is_some())
        .into_iter()
        .chain(switches);
    let uv_rows = |texture: Option<Texture>| {
        let texture = texture.unwrap_or_default();
        (texture.transform.rows()).map(|[u, v, offset]| [u, v, offset, texture.uv_set as f32])
    };
    MaterialData {
        base_color: material.base_color,
        emissive: material.emissive,
        alpha_cutoff: match material.alpha_mode {
            AlphaMode::Mask(cutoff) => cutoff,
            _ => 0.0,
        },
        metallic: material.metallic,
        roughness: material.roughness,
        normal_scale: material.normal_scale,
        occlusion_strength: material.occlusion_strength,
        metal_color: worn.metal_color,
        wear: worn.wear,
        dirt_color: worn.dirt_color,
        dirt: worn.dirt,
        radius_scale: bevel.radius_scale.clamp(0.0, 1.0),
        flags: flags
            .enumerate()
            .map(|(bit, on)| u32::from(on) << bit)
            .sum(),
        padding: [0; 2],
        uv_rows: material.textures().map(uv_rows),
    }
}

/// One way of reading one of the model's images.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct ImageKey {
    index: usize,
    srgb: bool,
    tiles: [u32; 2],
}

/// No image stands for the one white texel that fills unused bindings.
type TextureKey = (Option<ImageKey>, model::Sampler);

fn texture_keys(material: &Material) -> [TextureKey; 5] {
    let textures = material.textures();
    std::array::from_fn(|slot| {
        let Some(Texture {
            image, mut sampler, ..
        }) = textures[slot]
        else {
            return TextureKey::default();
        };
        if material.bevel.atlas.is_some() {
            sampler.wrap = [Wrap::Repeat; 2];
        }
        let key = ImageKey {
            index: image,
            srgb: IS_COLOR[slot],
            tiles: material.bevel.atlas.unwrap_or([1, 1]),
        };
        (Some(key), sampler)
    })
}

#[derive(Default)]
struct Textures {
    images: HashMap<Option<ImageKey>, Arc<Image>>,
    samplers: HashMap<model::Sampler, Sampler>,
}

impl Textures {
    fn resource(&self, (image, sampler): TextureKey) -> Resource<'_> {
        Resource::Texture(self.images[&image].handle(), &self.samplers[&sampler])
    }
}

fn upload_image(
    uploader: &mut Uploader,
    images: &[model::Image],
    key: Option<ImageKey>,
) -> Result<Image> {
    let Some(ImageKey { index, srgb, tiles }) = key else {
        let white = model::Image {
            width: 1,
            height: 1,
            rgba: vec![255; 4],
        };
        return upload_tiles(uploader, &white, false, [1, 1]);
    };
    let missing = || Error::Input(format!("the model has no image {index}"));
    upload_tiles(
        uploader,
        images.get(index).ok_or_else(missing)?,
        srgb,
        tiles,
    )
}

/// Gives each tile a layer of its own, so that it repeats and filters as a whole texture does.
fn upload_tiles(
    uploader: &mut Uploader,
    image: &model::Image,
    srgb: bool,
    [columns, rows]: [u32; 2],
) -> Result<Image> {
    let model::Image { width, height, .. } = *image;
    let [across, down] = [width, height].map(u64::from);
    if image.rgba.len() as u64 != across * down * 4 {
        return Err(Error::Input(format!(
            "a {width}x{height} image needs four bytes a texel"
        )));
    }
    if !(1..=width).contains(&columns) || !(1..=height).contains(&rows) {
        return Err(Error::Input(format!(
            "a {width}x{height} image cannot hold {columns}x{rows} tiles"
        )));
    }
    let size = [width / columns, height / rows];
    let format = match srgb {
        true => vk::Format::R8G8B8A8_SRGB,
        false => vk::Format::R8G8B8A8_UNORM,
    };
    let desc = ImageDesc {
        shape: Shape::Layers(columns * rows),
        levels: size[0].max(size[1]).ilog2() + 1,
        ..ImageDesc::new("a texture", size, format, vk::ImageUsageFlags::SAMPLED)
    };
    let region = |layer: u32| {
        let x = u64::from(layer % columns) * across / u64::from(columns);
        let y = u64::from(layer / columns) * down / u64::from(rows);
        Region {
            first_byte: (y * across + x) * 4,
            row_length: width,
            layer,
            size,
            ..Region::default()
        }
    };
    uploader.image(
        &desc,
        &image.rgba,
        (0..columns * rows).map(region).collect(),
    )
}

fn sampler_info(sampler: model::Sampler) -> vk::SamplerCreateInfo<'static> {
    let filter = |filter| match filter {
        Filter::Nearest => vk::Filter::NEAREST,
        Filter::Linear => vk::Filter::LINEAR,
    };
    let [u, v] = sampler.wrap.map(|wrap| match wrap {
        Wrap::Repeat => vk::SamplerAddressMode::REPEAT,
        Wrap::Mirror => vk::SamplerAddressMode::MIRRORED_REPEAT,
        Wrap::Clamp => vk::SamplerAddressMode::CLAMP_TO_EDGE,
    });
    let info = Sampler::smooth()
        .mag_filter(filter(sampler.magnify))
        .min_filter(filter(sampler.minify))
        .address_mode_u(u)
        .address_mode_v(v);
    // Anisotropy would blur a texture that asks for sharp texels.
    let smooth = [sampler.magnify, sampler.minify] == [Filter::Linear; 2];
    match sampler.mipmap {
        Some(Filter::Linear) => info.max_anisotropy(if smooth { 8.0 } else { 1.0 }),
        Some(Filter::Nearest) => info.mipmap_mode(vk::SamplerMipmapMode::NEAREST),
        // The specification's recipe for no mipmaps: it still tells minifying from magnifying.
        None => info
            .mipmap_mode(vk::SamplerMipmapMode::NEAREST)
            .max_lod(0.25),
    }
}
