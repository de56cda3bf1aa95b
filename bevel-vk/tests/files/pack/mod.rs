//! Packing, read back through the readers.

mod chamfer;
mod document;
mod paths;
mod samples;
mod stored_field;

use std::path::PathBuf;

use bevel_core::shapes;
use bevel_vk::files::gltf::Document;
use bevel_vk::files::pack::{PackOptions, pack};
use bevel_vk::files::{LoadOptions, load};
use bevel_vk::model::Model;
use bevel_vk::prepare::{Method, Radius};
use glam::Vec3;
use serde_json::{Value, json};

use crate::builder::{Gltf, U8, U16};
use crate::promises;
use crate::support::{Folder, png};

const METHODS: [Method; 6] = [
    Method::Field,
    Method::Classic,
    Method::Article,
    Method::Chamfer,
    Method::Dominant,
    Method::Flat,
];

fn by(method: Method) -> PackOptions {
    PackOptions {
        method,
        radius: Radius::Length(0.2),
        ..PackOptions::default()
    }
}

/// A mesh of these triangles alone.
fn mesh(positions: &[[f32; 3]], indices: &[u32]) -> Gltf {
    let mut gltf = Gltf::triangle();
    gltf.json["accessors"] = json!([]);
    gltf.attribute("POSITION", positions);
    bound(&mut gltf, 0, positions);
    let indices: Vec<_> = indices.iter().map(|&index| [index as u16]).collect();
    gltf.primitive()["indices"] = gltf.accessor(U16, &indices).into();
    gltf
}

fn bound(gltf: &mut Gltf, accessor: usize, points: &[[f32; 3]]) {
    let points = points.iter().copied().map(Vec3::from);
    gltf.json["accessors"][accessor]["min"] =
        json!(points.clone().reduce(Vec3::min).unwrap().to_array());
    gltf.json["accessors"][accessor]["max"] = json!(points.reduce(Vec3::max).unwrap().to_array());
}

/// The cube from -1 to 1, without normals.
fn cube() -> Gltf {
    let cube = shapes::cube();
    mesh(&cube.positions, &cube.indices)
}

/// The cube with one of everything. Each attribute is a linear function of the position.
fn furnished_cube() -> Gltf {
    let (mut gltf, points) = (cube(), shapes::cube().positions);
    let unit = || points.iter().map(|point| point.map(|x| 0.5 + 0.5 * x));
    gltf.attribute(
        "TEXCOORD_0",
        &unit().map(|[x, y, _]| [x, y]).collect::<Vec<_>>(),
    );
    gltf.attribute(
        "TEXCOORD_1",
        &unit().map(|[_, y, z]| [y, z]).collect::<Vec<_>>(),
    );
    gltf.attribute("COLOR_0", &unit().collect::<Vec<_>>());
    gltf.attribute(
        "_HEIGHT",
        &points.iter().map(|point| [point[1]]).collect::<Vec<_>>(),
    );
    gltf.attribute("_ID", &[[7.0]; 8]);
    gltf.attribute(
        "WEIGHTS_0",
        &unit()
            .map(|[x, ..]| [x, 1.0 - x, 0.0, 0.0])
            .collect::<Vec<_>>(),
    );
    let joints: Vec<_> = unit().map(|[x, ..]| [x as u8, 0, 0, 0]).collect();
    gltf.primitive()["attributes"]["JOINTS_0"] = gltf.accessor(U8, &joints).into();
    let offsets: Vec<_> = points.iter().map(|point| [point[2], 0.0, 0.0]).collect();
    let target = gltf.floats(&offsets);
    bound(&mut gltf, target, &offsets);
    gltf.primitive()["targets"] = json!([{"POSITION": target}]);
    let image = gltf.view(&png([9, 8, 7, 255]));
    gltf.texture(json!({"bufferView": image, "mimeType": "image/png", "name": "paint"}));

    gltf.json["nodes"] =
        json!([{"mesh": 0, "skin": 0, "name": "body"}, {"children": [2]}, {"name": "bone"}]);
    gltf.json["scenes"] = json!([{"nodes": [0, 1]}]);
    gltf.json["skins"] = json!([{"joints": [1, 2]}]);
    gltf.animate(
        json!({"node": 2, "path": "translation"}),
        "LINEAR",
        &[[0.0], [1.0]],
        &[[0.0; 3], [1.0; 3]],
    );
    let times = gltf.json["animations"][0]["samplers"][0]["input"]
        .as_u64()
        .unwrap() as usize;
    (
        gltf.json["accessors"][times]["min"],
        gltf.json["accessors"][times]["max"],
    ) = (json!([0]), json!([1]));

    let (view, accessor) = (gltf.view(b"acme"), gltf.floats(&[[4.0, 2.0]]));
    gltf.json["extensions"] = json!({"ACME_data": {"bufferView": view, "accessor": accessor}});
    gltf.json["extensionsUsed"] = json!(["ACME_data"]);
    gltf.json["extras"] = json!({"id": 9_007_199_254_740_993_u64, "text": "\"</script>\n"});
    gltf.json["meshes"][0]["name"] = "cube".into();
    gltf.json["meshes"][0]["extras"] = json!({"targetNames": ["shear"]});
    gltf
}

/// A packed file.
struct Output {
    folder: Folder,
    path: PathBuf,
}

impl Output {
    #[track_caller]
    fn of(gltf: &Gltf, options: &PackOptions) -> Self {
        let folder = Folder::new();
        let path = folder.path("out.glb");
        pack(&folder.write("in.glb", gltf.glb()), &path, options).unwrap();
        Self { folder, path }
    }

    fn document(&self) -> Document {
        Document::open(&self.path, &LoadOptions::default()).unwrap()
    }

    fn json(&self) -> Value {
        self.document().json().unwrap()
    }

    fn model(&self) -> Model {
        let model = load(&self.path, &LoadOptions::default()).unwrap();
        promises::check(&model);
        model
    }

    /// An attribute of the first primitive.
    fn attribute(&self, name: &str) -> Vec<f32> {
        let accessor = self.json()["meshes"][0]["primitives"][0]["attributes"][name].as_u64();
        self.document()
            .accessor(accessor.expect(name) as usize)
            .unwrap()
            .floats()
    }
}
