//! Image-based light, and the key light that goes with it.

mod cube;
mod panorama;
mod studio;

pub use panorama::Panorama;

use std::sync::Arc;

use ash::vk;
use glam::{Vec3, Vec3A};
use half::f16;
use half::slice::HalfFloatSliceExt;

use crate::gpu::{Gpu, Image, ImageDesc, Region, Resource, Result, Sampler, Shape, Uploader};
use cube::Cube;

/// Texels along a face of the sharpest level.
const SIZE: usize = 128;
const LEVELS: usize = 6;
/// How blurred level 0 counts as, in radians. Each level doubles it, which keeps it a texel and a half.
const FIRST_SIGMA: f32 = 2.4 / SIZE as f32;

/// The mip level, beyond the last, whose Gaussian is as wide as GGX's reflected lobe at an alpha of 1.
pub fn level_of_roughest() -> f32 {
    (1.4 / FIRST_SIGMA).log2()
}

/// The directional light that casts shadows.
#[derive(Clone, Copy)]
pub struct Key {
    /// Towards the light, in the environment's space.
    pub direction: Vec3,
    pub color: Vec3,
}

/// The environment on the GPU.
pub struct Lights {
    gpu: Arc<Gpu>,
    smooth: Sampler,
    shadow: Sampler,
    /// Radiance and irradiance.
    maps: [Image; 2],
    key: Key,
    /// Off until a frame is lit, so that data views and benchmarks never pay for the studio.
    is_on: bool,
}

impl Lights {
    pub fn new(gpu: &Arc<Gpu>) -> Result<Self> {
        // Outside the shadow map lies the far plane, which shades nothing.
        let border = vk::SamplerAddressMode::CLAMP_TO_BORDER;
        let shadow = Sampler::smooth()
            .mipmap_mode(vk::SamplerMipmapMode::NEAREST)
            .address_mode_u(border)
            .address_mode_v(border)
            .border_color(vk::BorderColor::FLOAT_TRANSPARENT_BLACK)
            .compare_enable(true)
            .compare_op(vk::CompareOp::GREATER_OR_EQUAL);
        let dark = [Cube {
            size: 1,
            texels: vec![Vec3A::ZERO; 6],
        }];
        Ok(Self {
            gpu: gpu.clone(),
            smooth: Sampler::new(gpu, "environment", Sampler::smooth())?,
            shadow: Sampler::new(gpu, "shadow", shadow)?,
            maps: upload(gpu, [&dark, &dark])?,
            key: studio::key(),
            is_on: false,
        })
    }

    pub fn set(&mut self, panorama: Option<&Panorama>) -> Result<()> {
        match panorama {
            Some(panorama) => {
                let levels = blurred_levels(panorama.light(SIZE)?);
                self.install(&levels, panorama::key(&levels[2]), 1.0)
            }
            None => {
                self.is_on = false;
                Ok(())
            }
        }
    }

    /// Builds the studio, unless there is an environment already.
    pub fn switch_on(&mut self) -> Result<()> {
        if self.is_on {
            return Ok(());
        }
        self.install(
            &blurred_levels(studio::light(SIZE)),
            studio::key(),
            studio::DIFFUSE_SHARE,
        )
    }

    fn install(&mut self, levels: &[Cube], key: Key, diffuse_share: f32) -> Result<()> {
        // Level 3 is small enough to sum whole, and not yet blurred enough to matter.
        let mut irradiance = levels[3].irradiance(8);
        irradiance
            .texels
            .iter_mut()
            .for_each(|light| *light *= diffuse_share);
        self.maps = upload(&self.gpu, [levels, &[irradiance]])?;
        (self.key, self.is_on) = (key, true);
        Ok(())
    }

    pub fn key(&self) -> Key {
        self.key
    }

    /// The last four bindings of the frame's set.
    pub fn resources(&self, shadow_maps: &[Image; 2]) -> impl Iterator<Item = Resource<'_>> {
        let bound = |images: &[Image; 2], sampler| {
            images
                .each_ref()
                .map(|image| Resource::Texture(image.handle(), sampler))
        };
        bound(&self.maps, &self.smooth)
            .into_iter()
            .chain(bound(shadow_maps, &self.shadow))
    }
}

/// Variances add, so each level needs only the blur that the one before lacks.
fn blurred_levels(sharp: Cube) -> Vec<Cube> {
    let mut levels = vec![sharp];
    for level in 1..LEVELS {
        let sigma = FIRST_SIGMA * (1 << level) as f32;
        levels.push(levels[level - 1].blurred(sigma * 0.75f32.sqrt()));
    }
    levels
}

fn upload(gpu: &Arc<Gpu>, [radiance, irradiance]: [&[Cube]; 2]) -> Result<[Image; 2]> {
    let mut uploader = Uploader::new(gpu)?;
    let maps = [
        upload_levels(&mut uploader, radiance)?,
        upload_levels(&mut uploader, irradiance)?,
    ];
    uploader.finish()?;
    Ok(maps)
}

fn upload_levels(uploader: &mut Uploader, levels: &[Cube]) -> Result<Image> {
    let mut floats = Vec::new();
    let mut regions = Vec::new();
    for (level, cube) in (0..).zip(levels) {
        for (layer, face) in (0..).zip(cube.texels.chunks(cube.size * cube.size)) {
            let first_byte = (floats.len() * size_of::<f16>()) as u64;
            regions.push(Region {
                first_byte,
                level,
                layer,
                size: [cube.size as u32; 2],
                ..Region::default()
            });
            let brightest = Vec3A::splat(f16::MAX.into());
            floats.extend(
                face.iter()
                    .flat_map(|light| light.min(brightest).extend(1.0).to_array()),
            );
        }
    }
    let mut halves = vec![f16::ZERO; floats.len()];
    halves.convert_from_f32_slice(&floats);
    let (size, format) = ([levels[0].size as u32; 2], vk::Format::R16G16B16A16_SFLOAT);
    let desc = ImageDesc {
        shape: Shape::Cube,
        levels: levels.len() as u32,
        ..ImageDesc::new(
            "the environment",
            size,
            format,
            vk::ImageUsageFlags::SAMPLED,
        )
    };
    uploader.image(
        &desc,
        bytemuck::cast_slice(halves.reinterpret_cast()),
        regions,
    )
}
