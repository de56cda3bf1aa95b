//! Draws small models on a validated device, and reads the pixels back.

use std::sync::Arc;

use bevel_core::shapes::Shape;
use bevel_vk::gpu::{Gpu, GpuOptions};
use bevel_vk::model::{Image, Material, Model, Object, Pose};
use bevel_vk::prepare::{Method, Recipe, Source, SourceOptions};
use bevel_vk::render::*;
use glam::{DVec3, Vec3, Vec4};

/// The bevel's radius, on shapes from -1 to 1.
pub const RADIUS: f32 = 0.3;

pub struct Rig {
    pub gpu: Arc<Gpu>,
    pub renderer: Renderer,
}

/// Runs a test, then fails it on any validation message or leak, teardown included.
pub fn validated(test: impl FnOnce(&mut Rig)) {
    validated_with(GpuOptions::default(), test);
}

pub fn validated_with(options: GpuOptions, test: impl FnOnce(&mut Rig)) {
    let gpu = Gpu::new(&GpuOptions {
        validation: true,
        ..options
    })
    .unwrap();
    let (messages, alive) = (gpu.messages(), Arc::downgrade(&gpu));
    let renderer = Renderer::new(&gpu).unwrap();
    test(&mut Rig { gpu, renderer });
    assert!(
        alive.upgrade().is_none(),
        "something still holds the device"
    );
    let messages = messages.take();
    assert!(messages.is_empty(), "{}", messages.join("\n\n"));
}

/// A model on the GPU, prepared for one method.
pub struct Scene {
    pub source: Source,
    pub pose: Pose,
    pub materials: Materials,
    pub geometry: Geometry,
}

impl Scene {
    pub fn frame(&self, shot: &Shot) -> Frame<'_> {
        let model = self.source.model();
        Frame::new(
            model,
            &self.pose,
            &self.materials,
            &self.geometry,
            shot.camera,
            shot.settings,
        )
    }
}

/// A square picture to take.
#[derive(Clone, Copy)]
pub struct Shot {
    pub camera: Camera,
    pub size: u32,
    pub samples: u32,
    pub settings: Settings,
}

impl Shot {
    /// Straight at the +z face, with x and y from -1 to 1 filling the picture. Unfiltered.
    pub fn front(view: View) -> Self {
        Self {
            camera: Camera {
                eye: DVec3::Z * 5.0,
                target: DVec3::ZERO,
                up: DVec3::Y,
                lens: Lens::Orthographic { height: 2.0 },
            },
            size: 96,
            samples: 1,
            settings: Settings {
                view,
                radius: RADIUS,
                filter: false,
                ..Settings::default()
            },
        }
    }

    /// In perspective, showing the +x, +y and +z faces.
    pub fn corner(view: View) -> Self {
        let mut shot = Self::front(view);
        shot.camera.eye = DVec3::new(3.6, 2.9, 4.7);
        shot.camera.lens = Lens::Perspective { vertical_fov: 32.0 };
        shot
    }

    pub fn with(mut self, change: impl FnOnce(&mut Self)) -> Self {
        change(&mut self);
        self
    }
}

impl Rig {
    pub fn load(&self, model: Model, method: Method) -> Scene {
        self.load_for_radius(model, method, RADIUS)
    }

    pub fn load_for_radius(&self, model: Model, method: Method, radius: f32) -> Scene {
        let source = Source::new(model, &SourceOptions::default()).unwrap();
        let recipe = Recipe {
            creases: true,
            ..Recipe::new(method, radius)
        };
        let geometry = Geometry::upload(&self.gpu, &source.prepare(&recipe).unwrap()).unwrap();
        Scene {
            pose: Pose::rest(source.model()),
            materials: Materials::upload(&self.gpu, source.model()).unwrap(),
            geometry,
            source,
        }
    }

    /// Raw floats, with coverage in alpha.
    pub fn shoot(&mut self, scene: &Scene, shot: &Shot) -> Photo {
        self.develop(&scene.frame(shot), shot, PixelFormat::Float)
    }

    /// Loads a model for one picture.
    pub fn snap(&mut self, model: &Model, method: Method, shot: &Shot) -> Photo {
        let scene = self.load_for_radius(model.clone(), method, shot.settings.radius);
        self.shoot(&scene, shot)
    }

    /// Bytes come back as 0 to 255.
    pub fn develop(&mut self, frame: &Frame, shot: &Shot, format: PixelFormat) -> Photo {
        let mut canvas = Canvas::new(&self.gpu, [shot.size; 2], shot.samples, format).unwrap();
        self.renderer.draw(frame, &mut canvas).unwrap();
        let numbers = match canvas.read().unwrap().pixels {
            Pixels::Float(floats) => floats,
            Pixels::Srgb8(bytes) => bytes.into_iter().map(f32::from).collect(),
        };
        assert!(numbers.iter().all(|number| number.is_finite()));
        Photo {
            size: shot.size as usize,
            pixels: numbers
                .as_chunks()
                .0
                .iter()
                .copied()
                .map(Vec4::from_array)
                .collect(),
        }
    }
}

#[derive(Clone, PartialEq)]
pub struct Photo {
    pub size: usize,
    pub pixels: Vec<Vec4>,
}

impl Photo {
    /// The pixel at a point of the picture, from -1 to 1 with y up.
    pub fn rgba(&self, x: f32, y: f32) -> Vec4 {
        let [column, row] =
            [x, -y].map(|at| (((at + 1.0) / 2.0 * self.size as f32) as usize).min(self.size - 1));
        self.pixels[row * self.size + column]
    }

    pub fn at(&self, x: f32, y: f32) -> Vec3 {
        self.rgba(x, y).truncate()
    }

    pub fn covered(&self) -> impl Iterator<Item = Vec3> {
        (self.pixels.iter())
            .filter(|pixel| pixel.w > 0.0)
            .map(|pixel| pixel.truncate())
    }

    /// The largest angle between two pictures of normals, which must cover much the same pixels.
    /// Where a pixel's centre is on an edge, rounding picks the face, so the worst few are forgiven.
    pub fn degrees_from(&self, other: &Self) -> f32 {
        let both = (self.pixels.iter().zip(&other.pixels)).filter(|(a, b)| a.w > 0.0 || b.w > 0.0);
        let mut angles: Vec<_> = both
            .map(|(a, b)| degrees(a.truncate(), b.truncate()))
            .collect();
        assert!(angles.len() > self.pixels.len() / 10, "little was drawn");
        angles.sort_by(f32::total_cmp);
        angles[angles.len() - 1 - angles.len() / 500]
    }
}

/// Precise for small angles too. A zero vector is as far as can be from any other.
pub fn degrees(a: Vec3, b: Vec3) -> f32 {
    match a == Vec3::ZERO || b == Vec3::ZERO {
        true => 180.0,
        false => a.cross(b).length().atan2(a.dot(b)).to_degrees(),
    }
}

#[track_caller]
pub fn assert_near(actual: Vec3, expected: impl Into<Vec3>, tolerance: f32) {
    let expected = expected.into();
    assert!(
        actual.abs_diff_eq(expected, tolerance),
        "{actual} is not {expected}"
    );
}

/// A shape with one material, and UVs that fit a texture to its +z face.
pub fn model_of(shape: &Shape, material: Material) -> Model {
    let uvs = shape
        .positions
        .iter()
        .map(|[x, y, _]| [0.5 + 0.5 * x, 0.5 - 0.5 * y]);
    let object = Object {
        normals: shape.normals.clone(),
        uvs: [uvs.collect(), Vec::new()],
        ..Object::new(shape.positions.clone(), shape.indices.clone(), 0)
    };
    Model::from_objects(vec![object], vec![material])
}

pub fn grey(shape: &Shape) -> Model {
    model_of(shape, Material::default())
}

/// Shows its base colour as it is.
pub fn unlit(base_color: [f32; 4]) -> Material {
    Material {
        base_color,
        unlit: true,
        ..Material::default()
    }
}

pub fn image(width: u32, height: u32, texel: impl Fn(u32, u32) -> [u8; 4]) -> Image {
    let rgba = (0..width * height).flat_map(|at| texel(at % width, at / width));
    Image {
        width,
        height,
        rgba: rgba.collect(),
    }
}
