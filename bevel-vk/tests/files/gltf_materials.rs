use bevel_vk::files::{LoadOptions, load};
use bevel_vk::model::{AlphaMode, BevelMaterial, Filter, Material, Sampler, WornPaint, Wrap};
use serde_json::{Value, json};

use crate::builder::Gltf;
use crate::support::{Folder, assert_near, png};

/// Five textures, whose images are one texel of their own number.
pub fn with_material(material: Value) -> Gltf {
    let mut gltf = Gltf::triangle();
    gltf.json["images"] = (0..5)
        .map(|number| json!({"bufferView": gltf.view(&png([number; 4]))}))
        .collect();
    gltf.json["textures"] = (0..5).map(|image| json!({"source": image})).collect();
    gltf.json["materials"] = json!([material]);
    gltf.primitive()["material"] = 0.into();
    gltf
}

fn material(json: Value) -> Material {
    with_material(json).load().materials.remove(0)
}

#[test]
fn defaults_are_the_specifications() {
    let model = Gltf::triangle().load();
    let found = &model.materials[model.objects[0].primitives[0].material];
    assert_eq!(
        *found,
        Material {
            base_color: [1.0; 4],
            metallic: 1.0,
            roughness: 1.0,
            ..Material::default()
        }
    );
    assert_eq!(
        material(json!({"alphaMode": "MASK"})).alpha_mode,
        AlphaMode::Mask(0.5)
    );
}

#[test]
fn every_factor_and_texture_is_read() {
    let model = with_material(json!({
        "pbrMetallicRoughness": {
            "baseColorFactor": [0.1, 0.2, 0.3, 0.4], "metallicFactor": 0.5, "roughnessFactor": 0.6,
            "baseColorTexture": {"index": 4}, "metallicRoughnessTexture": {"index": 3},
        },
        "normalTexture": {"index": 2, "scale": -2},
        "occlusionTexture": {"index": 1, "strength": 0.7, "texCoord": 1},
        "emissiveTexture": {"index": 0}, "emissiveFactor": [1, 0.5, 0],
        "alphaMode": "BLEND", "doubleSided": true,
        "extensions": {"KHR_materials_unlit": {}, "KHR_materials_emissive_strength": {"emissiveStrength": 4}},
    }))
    .load();
    let found = &model.materials[0];
    assert_eq!(
        found
            .textures()
            .map(|texture| model.images[texture.unwrap().image].rgba[0]),
        [4, 3, 2, 1, 0]
    );
    assert_eq!(
        found.textures().map(|texture| texture.unwrap().uv_set),
        [0, 0, 0, 1, 0]
    );
    assert_eq!(
        [
            found.metallic,
            found.roughness,
            found.normal_scale,
            found.occlusion_strength
        ],
        [0.5, 0.6, -2.0, 0.7]
    );
    assert_eq!(
        (found.base_color, found.emissive),
        ([0.1, 0.2, 0.3, 0.4], [4.0, 2.0, 0.0])
    );
    assert_eq!(
        (found.alpha_mode, found.double_sided, found.unlit),
        (AlphaMode::Blend, true, true)
    );
}

#[test]
fn only_textures_in_use_are_decoded_and_only_when_asked() {
    let gltf =
        with_material(json!({"emissiveTexture": {"index": 3}, "normalTexture": {"index": 3}}));
    let model = gltf.load();
    assert_eq!((model.images.len(), model.images[0].rgba[0]), (1, 3));
    let folder = Folder::new();
    let bare = load(
        folder.write("a.glb", gltf.glb()),
        &LoadOptions {
            textures: false,
            ..LoadOptions::default()
        },
    )
    .unwrap();
    assert_eq!(
        (bare.images.len(), bare.materials[0].textures()),
        (0, [None; 5])
    );
}

#[test]
fn samplers_and_transforms_are_read() {
    let transform = json!({"offset": [0, 1], "rotation": std::f32::consts::FRAC_PI_2, "scale": [0.5, 0.25], "texCoord": 1});
    let mut gltf = with_material(
        json!({"normalTexture": {"index": 0, "extensions": {"KHR_texture_transform": transform}}}),
    );
    gltf.json["samplers"] =
        json!([{"magFilter": 9728, "minFilter": 9985, "wrapS": 33071, "wrapT": 33648}]);
    gltf.json["textures"][0]["sampler"] = 0.into();
    let texture = gltf.load().materials[0].normal_texture.unwrap();
    let wrap = [Wrap::Clamp, Wrap::Mirror];
    assert_eq!(
        texture.sampler,
        Sampler {
            magnify: Filter::Nearest,
            minify: Filter::Linear,
            mipmap: Some(Filter::Nearest),
            wrap
        }
    );
    assert_eq!(texture.uv_set, 1);
    // From the picture's lower left corner, u runs up and v to the right.
    assert_near(
        texture.transform.rows().map(|row| row.iter().sum()),
        [0.25, 0.5],
    );
}

#[test]
fn specular_glossiness_keeps_its_colour() {
    let glossy = json!({"diffuseFactor": [1, 0, 0, 1], "diffuseTexture": {"index": 1}, "glossinessFactor": 0.25});
    let found = material(json!({"extensions": {"KHR_materials_pbrSpecularGlossiness": glossy}}));
    assert_eq!(
        (found.base_color, found.metallic, found.roughness),
        ([1.0, 0.0, 0.0, 1.0], 0.0, 0.75)
    );
    assert!(found.base_color_texture.is_some());
}

#[test]
fn bevel_settings_come_from_extras() {
    assert_eq!(
        material(json!({"extras": "a note"})).bevel,
        BevelMaterial::default()
    );
    let extras = json!({
        "bevelRadiusScale": 0.5, "bevelColoredEdges": 1, "bevelAtlas": [4, 2.0], "bevelSmoothnessFromAlpha": true,
        "bevelWear": 0.25, "bevelMetalColor": [1, 0.5, 0, 1], "author": "me",
    });
    let worn_paint = Some(WornPaint {
        wear: 0.25,
        dirt: 0.0,
        metal_color: [1.0, 0.5, 0.0],
        ..WornPaint::default()
    });
    let expected = BevelMaterial {
        radius_scale: 0.5,
        colored_edges: true,
        atlas: Some([4, 2]),
        smoothness_from_alpha: true,
        worn_paint,
    };
    assert_eq!(material(json!({"extras": extras})).bevel, expected);

    let misspelt = with_material(json!({"extras": {"bevelWare": 1}})).load();
    assert_eq!(
        misspelt.warnings,
        ["material 0: \"bevelWare\" is not a bevel setting"]
    );
    with_material(json!({"extras": {"bevelAtlas": [0, 2]}}))
        .assert_refused("material 0: bevelAtlas must be [columns, rows]");
    with_material(json!({"extras": {"bevelRadiusScale": -1}}))
        .assert_refused("must be a number from 0 to 1");
}

#[test]
fn a_texture_that_cannot_be_had_is_a_warning() {
    for (image, cause) in [
        (
            json!({"uri": "gone.png"}),
            "texture \"gone.png\" is left out: the file is missing",
        ),
        (
            json!({"uri": "data:image/png;base64,AAAA"}),
            "texture image 0 is left out",
        ),
        (json!({"bufferView": 0}), "save it as PNG or JPEG"),
    ] {
        let mut gltf = Gltf::triangle();
        gltf.texture(image);
        let model = gltf.load();
        assert!(model.warnings[0].contains(cause), "{:?}", model.warnings);
        assert_eq!(
            (
                model.triangle_count(),
                model.materials[0].base_color_texture
            ),
            (1, None)
        );
    }
}
