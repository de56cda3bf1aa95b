//! Small glTF files, built up in a test.

use bevel_vk::model::Model;
use bytemuck::Pod;
use serde_json::{Value, json};

use crate::support;

pub const TRIANGLE: [[f32; 3]; 3] = [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0]];
pub const I8: u32 = 5120;
pub const U8: u32 = 5121;
pub const I16: u32 = 5122;
pub const U16: u32 = 5123;
pub const U32: u32 = 5125;
pub const F32: u32 = 5126;

#[derive(Clone)]
pub struct Gltf {
    pub json: Value,
    pub binary: Vec<u8>,
}

impl Gltf {
    /// One node that draws one triangle, whose positions are accessor 0.
    pub fn triangle() -> Self {
        let json = json!({
            "asset": {"version": "2.0"},
            "scenes": [{"nodes": [0]}],
            "nodes": [{"mesh": 0}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
            "accessors": [],
            "bufferViews": [],
        });
        let mut gltf = Self {
            json,
            binary: Vec::new(),
        };
        gltf.floats(&TRIANGLE);
        gltf
    }

    fn push(&mut self, array: &str, item: Value) -> usize {
        let items = self.json[array].as_array_mut().unwrap();
        items.push(item);
        items.len() - 1
    }

    pub fn view<T: Pod>(&mut self, data: &[T]) -> usize {
        let view =
            json!({"buffer": 0, "byteOffset": self.binary.len(), "byteLength": size_of_val(data)});
        self.binary.extend(bytemuck::cast_slice(data));
        self.binary.resize(self.binary.len().next_multiple_of(4), 0);
        self.json["buffers"] = json!([{"byteLength": self.binary.len()}]);
        self.push("bufferViews", view)
    }

    pub fn accessor<T: Pod, const N: usize>(
        &mut self,
        component: u32,
        elements: &[[T; N]],
    ) -> usize {
        let kind = match N {
            1 => "SCALAR".into(),
            16 => "MAT4".into(),
            _ => format!("VEC{N}"),
        };
        let view = self.view(elements.as_flattened());
        self.push("accessors", json!({"bufferView": view, "componentType": component, "count": elements.len(), "type": kind}))
    }

    pub fn floats<const N: usize>(&mut self, elements: &[[f32; N]]) -> usize {
        self.accessor(F32, elements)
    }

    pub fn normalized<T: Pod, const N: usize>(
        &mut self,
        component: u32,
        elements: &[[T; N]],
    ) -> usize {
        let accessor = self.accessor(component, elements);
        self.json["accessors"][accessor]["normalized"] = true.into();
        accessor
    }

    /// The first mesh's first primitive.
    pub fn primitive(&mut self) -> &mut Value {
        &mut self.json["meshes"][0]["primitives"][0]
    }

    /// Gives the first primitive an attribute of floats.
    pub fn attribute<const N: usize>(&mut self, name: &str, elements: &[[f32; N]]) {
        self.primitive()["attributes"][name] = self.floats(elements).into();
    }

    /// Gives the first primitive a material whose base colour is this image.
    pub fn texture(&mut self, image: Value) {
        self.json["images"] = json!([image]);
        self.json["textures"] = json!([{"source": 0}]);
        self.json["materials"] =
            json!([{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}]);
        self.primitive()["material"] = 0.into();
    }

    /// Adds an animation of one channel.
    pub fn animate<const N: usize>(
        &mut self,
        target: Value,
        interpolation: &str,
        times: &[[f32; 1]],
        values: &[[f32; N]],
    ) {
        let sampler = json!({"input": self.floats(times), "output": self.floats(values), "interpolation": interpolation});
        self.json["animations"] =
            json!([{"samplers": [sampler], "channels": [{"sampler": 0, "target": target}]}]);
    }

    /// The file as `.gltf`, with its buffer at `uri`.
    pub fn text(&self, uri: &str) -> String {
        let mut json = self.json.clone();
        json["buffers"][0]["uri"] = uri.into();
        format!("{json:#}\n")
    }

    pub fn glb(&self) -> Vec<u8> {
        let mut text = self.json.to_string().into_bytes();
        text.resize(text.len().next_multiple_of(4), b' ');
        let word = |value: usize| (value as u32).to_le_bytes();
        let length = word(28 + text.len() + self.binary.len());
        [
            b"glTF",
            &word(2)[..],
            &length,
            &word(text.len()),
            b"JSON",
            &text,
            &word(self.binary.len()),
            b"BIN\0",
            &self.binary,
        ]
        .concat()
    }

    #[track_caller]
    pub fn load(&self) -> Model {
        support::load("a.glb", self.glb())
    }

    #[track_caller]
    pub fn assert_refused(&self, cause: &str) {
        support::assert_refused("a.glb", self.glb(), cause);
    }
}
