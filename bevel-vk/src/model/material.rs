//! glTF's metallic-roughness material, and the bevel effects a material can opt in to.

/// How a surface looks. Colours are linear, and each factor multiplies its texture.
#[derive(Clone, Debug, PartialEq)]
pub struct Material {
    /// May be empty.
    pub name: String,
    /// RGBA.
    pub base_color: [f32; 4],
    /// sRGB colour and linear alpha.
    pub base_color_texture: Option<Texture>,
    /// 0 to 1.
    pub metallic: f32,
    /// Perceptual, 0 to 1.
    pub roughness: f32,
    /// Roughness in green, metalness in blue.
    pub metallic_roughness_texture: Option<Texture>,
    /// Tangent-space normals.
    pub normal_texture: Option<Texture>,
    /// Scales the normal map's x and y.
    pub normal_scale: f32,
    /// Ambient occlusion in red.
    pub occlusion_texture: Option<Texture>,
    /// How much of the occlusion applies, 0 to 1.
    pub occlusion_strength: f32,
    /// Emitted light, with any emissive strength multiplied in.
    pub emissive: [f32; 3],
    /// sRGB.
    pub emissive_texture: Option<Texture>,
    /// What alpha means.
    pub alpha_mode: AlphaMode,
    /// Whether back faces are drawn.
    pub double_sided: bool,
    /// Whether the base colour is shown as it is.
    pub unlit: bool,
    /// Opt-in bevel effects.
    pub bevel: BevelMaterial,
}

impl Default for Material {
    /// A light grey, slightly glossy plastic.
    fn default() -> Self {
        Self {
            name: String::new(),
            base_color: [0.55, 0.55, 0.55, 1.0],
            base_color_texture: None,
            metallic: 0.0,
            roughness: 0.4,
            metallic_roughness_texture: None,
            normal_texture: None,
            normal_scale: 1.0,
            occlusion_texture: None,
            occlusion_strength: 1.0,
            emissive: [0.0; 3],
            emissive_texture: None,
            alpha_mode: AlphaMode::Opaque,
            double_sided: false,
            unlit: false,
            bevel: BevelMaterial::default(),
        }
    }
}

impl Material {
    /// Base colour, metallic-roughness, normal, occlusion and emissive textures, in that order.
    pub fn textures(&self) -> [Option<Texture>; 5] {
        [
            self.base_color_texture,
            self.metallic_roughness_texture,
            self.normal_texture,
            self.occlusion_texture,
            self.emissive_texture,
        ]
    }

    /// The same five, to change.
    pub fn textures_mut(&mut self) -> [&mut Option<Texture>; 5] {
        [
            &mut self.base_color_texture,
            &mut self.metallic_roughness_texture,
            &mut self.normal_texture,
            &mut self.occlusion_texture,
            &mut self.emissive_texture,
        ]
    }
}

/// What a material's alpha means.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum AlphaMode {
    /// Nothing.
    #[default]
    Opaque,
    /// The surface is absent where alpha is below this cutoff.
    Mask(f32),
    /// Opacity.
    Blend,
}

/// Bevel effects. Some give alpha and vertex colour other meanings than glTF does, so all are off by default.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BevelMaterial {
    /// Scales the radius, 0 to 1.
    pub radius_scale: f32,
    /// Near an edge the texture blends towards the vertex colour, which no longer tints faces.
    pub colored_edges: bool,
    /// Columns and rows of tiles in the textures. UVs repeat inside each triangle's tile.
    pub atlas: Option<[u32; 2]>,
    /// Smoothness comes from texture alpha on faces, and from vertex alpha on coloured edges.
    pub smoothness_from_alpha: bool,
    /// Paint worn off convex edges, and dirt in concave ones.
    pub worn_paint: Option<WornPaint>,
}

impl Default for BevelMaterial {
    fn default() -> Self {
        Self {
            radius_scale: 1.0,
            colored_edges: false,
            atlas: None,
            smoothness_from_alpha: false,
            worn_paint: None,
        }
    }
}

/// Wear and dirt, driven by the signed edge mask.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WornPaint {
    /// How much paint convex edges have lost, 0 to 1.
    pub wear: f32,
    /// How much dirt concave edges hold, 0 to 1.
    pub dirt: f32,
    /// The bare metal under the paint.
    pub metal_color: [f32; 3],
    /// The dirt's colour.
    pub dirt_color: [f32; 3],
}

impl Default for WornPaint {
    fn default() -> Self {
        Self {
            wear: 0.6,
            dirt: 0.6,
            metal_color: [0.77, 0.78, 0.78],
            dirt_color: [0.05, 0.035, 0.02],
        }
    }
}

/// A material's use of an image.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Texture {
    /// Index into the model's images.
    pub image: usize,
    /// Which of an object's UV sets it reads: 0 or 1.
    pub uv_set: usize,
    /// Filtering and wrapping.
    pub sampler: Sampler,
    /// Applied to the UVs.
    pub transform: TextureTransform,
}

impl Texture {
    /// The image as it is, repeated and smoothly filtered, on the first UV set.
    pub fn new(image: usize) -> Self {
        Self {
            image,
            ..Self::default()
        }
    }
}

/// How an image is read between and beyond its texels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Sampler {
    /// Where a texel is larger than a pixel.
    pub magnify: Filter,
    /// Where it is smaller.
    pub minify: Filter,
    /// Between mip levels; `None` reads only the full-size one.
    pub mipmap: Option<Filter>,
    /// Along u and v.
    pub wrap: [Wrap; 2],
}

impl Default for Sampler {
    fn default() -> Self {
        Self {
            magnify: Filter::Linear,
            minify: Filter::Linear,
            mipmap: Some(Filter::Linear),
            wrap: [Wrap::Repeat; 2],
        }
    }
}

/// How neighbouring texels combine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Filter {
    /// The nearest alone.
    Nearest,
    /// By distance.
    Linear,
}

/// What lies beyond an image's border.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Wrap {
    /// The image again.
    Repeat,
    /// The image, mirrored each time.
    Mirror,
    /// The border's texels.
    Clamp,
}

/// Scale, then rotation, then offset, as in `KHR_texture_transform`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TextureTransform {
    /// Applied last.
    pub offset: [f32; 2],
    /// Radians, turning the UVs counter-clockwise as the picture is seen.
    pub rotation: f32,
    /// Applied first.
    pub scale: [f32; 2],
}

impl Default for TextureTransform {
    fn default() -> Self {
        Self {
            offset: [0.0; 2],
            rotation: 0.0,
            scale: [1.0; 2],
        }
    }
}

impl TextureTransform {
    /// The rows that give the new u and v, each by a dot product with `(u, v, 1)`.
    pub fn rows(&self) -> [[f32; 3]; 2] {
        let (sin, cos) = self.rotation.sin_cos();
        let [x, y] = self.scale;
        [
            [cos * x, sin * y, self.offset[0]],
            [-sin * x, cos * y, self.offset[1]],
        ]
    }
}

/// A decoded picture. Its use decides whether the colours are sRGB.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Image {
    /// Texels in a row.
    pub width: u32,
    /// Rows.
    pub height: u32,
    /// Four bytes a texel, top row first, alpha not premultiplied.
    pub rgba: Vec<u8>,
}

impl std::fmt::Debug for Image {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "Image({}x{})", self.width, self.height)
    }
}
